"""The bots, and the way that any bot is asked for a move."""
