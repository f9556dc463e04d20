"""One module a format: bytes in, located blocks out. `formats` lists them."""
