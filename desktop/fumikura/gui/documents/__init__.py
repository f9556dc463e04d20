"""The left pane: folders and files."""
