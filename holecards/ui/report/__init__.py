"""The drawing of a match's last screen."""
