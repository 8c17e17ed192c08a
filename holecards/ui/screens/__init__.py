"""Screens. Each composes widgets, offers commands, and reacts to events."""
