"""What each record says, in brief. It can always be worked out again."""
