"""What a screen can ask of the app, which alone knows the screens."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypeAlias

from textual.message import Message

from holecards.game.rules import Rules
from holecards.match.flow import Flow
from holecards.match.lineups import LineupKind
from holecards.match.past_round import PastRound
from holecards.match.scene import Scene
from holecards.match.tables import Opening
from holecards.ui.controls import Controls

if TYPE_CHECKING:  # the lobby shows sooner without them
    from holecards.career.puzzles.course import Course
    from holecards.career.report import PlayedMatch

Place: TypeAlias = Literal[
    "lobby", "settings", "matches", "statistics", "ladder", "daily", "puzzles"
]


class Request(Message):
    pass


@dataclass
class Visit(Request):
    place: Place


@dataclass
class Open(Request):
    """Go to a table. `opening` runs in the background, and may raise a `UserError`."""

    opening: Callable[[], Opening | None]
    controls: Controls | None = None  # when watching goes on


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
class ShowReport(Request):
    match: "PlayedMatch | Path"  # or its record's file


@dataclass
class ShowPuzzleProgress(Request):
    course: "Course"


@dataclass
class Renamed(Request):
    old: str


@dataclass
class ShowNotices(Request):
    notices: list[str]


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
