"""Setting a match up and running it, for every front end."""
