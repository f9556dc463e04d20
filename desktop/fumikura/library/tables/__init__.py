"""Tables as typed cells: storing them, and reading and adding them up for a question."""
