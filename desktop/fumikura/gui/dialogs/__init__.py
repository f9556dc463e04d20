"""Settings, libraries and help."""
