"""Scoring search, answers and speed on a person's own questions."""
