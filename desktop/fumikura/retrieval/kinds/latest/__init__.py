"""The latest word on a matter that minutes, notices and mail come back to, and its history."""
