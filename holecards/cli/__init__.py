"""The commands."""

from holecards.cli.entry import main

__all__ = ["main"]
