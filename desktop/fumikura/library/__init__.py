"""A library on disk: scanning folders, passages, SQLite (the truth) and Chroma (derived from it)."""
