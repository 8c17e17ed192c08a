"""Bots written by others, each run in a process of its own."""
