"""Widgets. Each draws one thing from the model that its screen shows it."""
