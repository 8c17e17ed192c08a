"""A match's record: its format, reading it, and keeping it while the match is played."""
