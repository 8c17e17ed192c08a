"""The rules. Pure: no clock, no I/O, no global randomness and no sentences."""
