"""The look of the window, and the small parts that its panes share."""
