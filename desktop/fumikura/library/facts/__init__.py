"""What each document is: its kind, date, parties, amounts and terms, each with the place it came from."""
