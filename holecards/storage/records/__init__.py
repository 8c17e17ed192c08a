"""A match's record: its format, and how it is read and written."""
