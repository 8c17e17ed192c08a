"""Where files live, and how they are read, locked and written safely."""
