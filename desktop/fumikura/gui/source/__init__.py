"""The right pane: a quote where it stands."""
