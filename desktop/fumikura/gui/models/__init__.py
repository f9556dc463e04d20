"""Getting and choosing models."""
