"""Following files and folders to their new places, without reading them again."""
