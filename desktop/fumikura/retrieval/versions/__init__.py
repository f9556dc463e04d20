"""Copies and versions of one document, and which is in force."""
