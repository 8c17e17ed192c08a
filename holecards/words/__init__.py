"""Words that the screens and the commands share, in the player's language."""
