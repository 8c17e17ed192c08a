"""Many matches between bots, and their figures."""
