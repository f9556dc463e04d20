"""Comparing two files, and writing their 新旧対照表."""
