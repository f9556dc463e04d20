"""Questions about documents as wholes: which file, how many and how much, what changed, and summaries."""
