"""From bytes to text, XML and the parts of a ZIP file."""
