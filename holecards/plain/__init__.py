"""Line mode: the game in appended lines, written for a screen reader."""
