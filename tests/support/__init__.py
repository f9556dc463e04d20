"""Fixtures that tests build: documents, models, and a local stand-in for Hugging Face."""
