"""Cutting a document into passages, and storing them with their search terms."""
