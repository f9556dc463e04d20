"""The SQLite file: its formats, its one writer, and recovery from damage."""
