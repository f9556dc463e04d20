"""Taking answers and matches out of the window."""
