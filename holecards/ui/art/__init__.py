"""Pixel art: the drawings are text files, and `sprites` reads them."""
