"""The lobby, the settings, and pages to read."""
