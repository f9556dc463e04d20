"""What every layer needs: errors, messages, places on disk, settings, progress and child processes."""
