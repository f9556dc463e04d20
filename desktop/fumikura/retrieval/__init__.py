"""From a question to ranked passages, the sentences that answer it, and whether any does."""
