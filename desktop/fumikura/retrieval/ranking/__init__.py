"""Measuring what was found against the question, and scoring it."""
