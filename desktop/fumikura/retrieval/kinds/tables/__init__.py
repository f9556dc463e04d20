"""Questions that a table answers: a cell, a total or some rows, worked out by code."""
