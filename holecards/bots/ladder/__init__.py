"""The eight opponents of the ladder: how they play, and what they say."""
