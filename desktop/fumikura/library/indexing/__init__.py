"""Bringing the stored text up to date with the folders: reading, OCR and erasing."""
