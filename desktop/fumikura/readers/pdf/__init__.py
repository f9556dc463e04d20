"""PDF, put into reading order from where each character stands."""
