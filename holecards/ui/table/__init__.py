"""The table and its parts. Each part is drawn into the region that `layout.arrange` gives it."""
