"""What a screen can ask of the app, which alone knows the screens."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from textual.message import Message

from holecards.game.rules import Rules
from holecards.match.flow import Flow
from holecards.match.lineups import LineupKind
from holecards.match.past_round import PastRound
from holecards.match.scene import Scene
from holecards.match.tables import Opening
from holecards.ui.controls import Controls


class Request(Message):
    pass


@dataclass
class Visit(Request):
    place: Literal["lobby", "settings", "matches", "statistics"]


@dataclass
class Open(Request):
    """Go to a table. `opening` runs in the background, and may raise a `UserError`."""

    opening: Callable[[], Opening]


@dataclass
class ShowMenu(Request):
    flow: Flow


@dataclass
class ShowReveal(Request):
    flow: Flow
    controls: Controls | None = None  # when watching


@dataclass
class FlowEnded(Request):
    flow: Flow
    controls: Controls | None = None


@dataclass
class ShowReview(Request):
    past: PastRound


@dataclass
class ShowLog(Request):
    scene: Scene


@dataclass
class ShowHelp(Request):
    scopes: tuple[str, ...]
    rules: Rules | None


@dataclass
class EditRules(Request):
    kind: LineupKind


@dataclass
class Confirm(Request):
    question: str
    then: Callable[[], object]


@dataclass
class AskText(Request):
    caption: str
    text: str
    accept: Callable[[str], object]  # raises a `UserError` to refuse
