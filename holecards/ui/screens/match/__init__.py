"""The screens of a match: playing, watching, the reveal, the review and the replay."""
