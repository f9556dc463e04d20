"""Taking a question apart."""
