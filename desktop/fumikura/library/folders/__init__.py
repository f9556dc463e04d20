"""The user's folders: which are ours, what is in them now, and what changes."""
