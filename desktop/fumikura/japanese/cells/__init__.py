"""What the cells of a table say: numbers, units, dates and bands."""
