"""From a key or a click to a command that the screen offers."""
