"""Getting a model onto this computer, by download or from a disk."""
