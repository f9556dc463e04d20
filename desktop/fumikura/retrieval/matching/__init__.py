"""Finding the passages that are worth ranking."""
