"""What a screen offers to do. Keys, clicks and the key bar all go through these."""

from typing import NamedTuple

from holecards.ui.drawing.canvas import Handler

JOINED = ""  # as a label: this key shares the next one's, as in "←→ choose"


class Offer(NamedTuple):
    command: str  # an id in `keys.COMMANDS`
    handler: Handler
    label: str | None = None  # without one, the key works but is not in the key bar
