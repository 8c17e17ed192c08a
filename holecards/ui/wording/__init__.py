"""What the screens say, as plain functions of views and events."""
