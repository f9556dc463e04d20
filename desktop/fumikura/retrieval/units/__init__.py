"""What a person would quote: a sentence with its provisos, a list with its lead-in, a row, a FAQ's answer."""
