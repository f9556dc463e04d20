"""From a reading to its value, through SQL."""
