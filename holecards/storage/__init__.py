"""Records, settings and the index: the only code that touches the disk."""
