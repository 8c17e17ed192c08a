"""What the bots' search can tell a person: hints, the tracker, reviews, and who is winning."""
