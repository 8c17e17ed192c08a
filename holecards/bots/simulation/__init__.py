"""Playing a round out quickly, and what its result is worth."""
