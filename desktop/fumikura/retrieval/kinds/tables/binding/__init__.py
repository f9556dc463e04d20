"""From a question's words to the rows and columns of one table."""
