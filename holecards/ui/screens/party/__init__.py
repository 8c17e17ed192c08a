"""The screens of a hosted party."""
