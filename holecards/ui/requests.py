"""What a screen can ask of the app, which alone knows the screens."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypeAlias, TypeVar, dataclass_transform

from textual.message import Message

from holecards.game.rules import Rules
from holecards.match.flow import Flow
from holecards.match.lineups import LineupKind
from holecards.match.past_round import PastRound
from holecards.match.scene import Scene
from holecards.match.tables import Opening
from holecards.ui.controls import Controls

if TYPE_CHECKING:  # the lobby shows sooner without them
    from holecards.career.puzzles.session import PuzzleSession
    from holecards.career.report import PlayedMatch

Place: TypeAlias = Literal[
    "lobby", "settings", "matches", "statistics", "ladder", "daily", "puzzles"
]

Kind = TypeVar("Kind", bound=type)


@dataclass_transform()
def _request(kind: Kind) -> Kind:
    """A dataclass with nothing but its fields, since each further method delays the start."""
    dataclass(eq=False, repr=False)(kind)
    return kind


class Request(Message):
    pass


@_request
class Visit(Request):
    place: Place


@_request
class Open(Request):
    """Go to a table. `opening` runs in the background, and may raise a `UserError`."""

    opening: Callable[[], Opening | None]
    controls: Controls | None = None  # when watching goes on


@_request
class ShowMenu(Request):
    flow: Flow


@_request
class ShowReveal(Request):
    flow: Flow
    controls: Controls | None = None  # when watching


@_request
class FlowEnded(Request):
    flow: Flow
    controls: Controls | None = None


@_request
class ShowReview(Request):
    past: PastRound


@_request
class ShowReport(Request):
    match: "PlayedMatch | Path"  # or its record's file


@_request
class ShowPuzzleProgress(Request):
    course: "PuzzleSession"


@_request
class Renamed(Request):
    old: str


@_request
class ShowNotices(Request):
    notices: list[str]


@_request
class ShowLog(Request):
    scene: Scene


@_request
class ShowHelp(Request):
    scopes: tuple[str, ...]
    rules: Rules | None


@_request
class EditRules(Request):
    kind: LineupKind


@_request
class Confirm(Request):
    question: str
    then: Callable[[], object]


@_request
class AskText(Request):
    caption: str
    text: str
    accept: Callable[[str], object]  # raises a `UserError` to refuse
