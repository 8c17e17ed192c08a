"""Rating moves by playing the round out on guesses at the hidden cards, and by a network."""
