"""Drawing on a grid of cells, with no app needed."""
