"""A bundle: a folder that carries installed models, on a stick, to a computer with no network."""
