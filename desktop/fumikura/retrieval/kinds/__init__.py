"""The kinds of question that are answered in a way of their own."""
