"""What the round so far says about the hidden cards."""
