"""The daily deal: the same cards for everyone on the same date."""
