"""Showing a quote where it stands: on its page, in its sheet, or in its text."""
