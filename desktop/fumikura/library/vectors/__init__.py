"""Making the passages' vectors, and keeping Chroma's copy of them in step."""
