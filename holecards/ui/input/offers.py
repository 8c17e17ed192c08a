"""What a screen offers to do. A key and a click both become a `Press`, and need an offer."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

Handler: TypeAlias = Callable[..., object]

JOINED = ""  # as a label: this key shares the next one's, as in "←→ choose"


class Press(NamedTuple):
    command: str
    arguments: tuple[object, ...] = ()  # such as which card was clicked


class Offer(NamedTuple):
    command: str  # an id in `keys.COMMANDS`; any other has no key of its own
    handler: Handler
    label: str | None = None  # without one, the key works but is not in the key bar
    yields: bool = False  # it is newer than the first release, so any other keeps a shared key
