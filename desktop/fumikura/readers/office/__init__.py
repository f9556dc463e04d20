"""What the formats of Microsoft Office share."""
