"""What a player's matches add up to."""
