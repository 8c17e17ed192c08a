"""Records, settings and statistics: the only code that touches the disk."""
