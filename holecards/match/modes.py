"""The ways to play. Each is a value: the flow has no idea which one it is running."""

from collections.abc import Sequence
from datetime import date
from enum import Enum, auto
from typing import NamedTuple

from holecards.bots.roster import is_built_in
from holecards.match.lessons import ROUNDS, TEACHER_NAME, ScriptedRound
from holecards.match.lineups import USUAL_BOT
from holecards.storage.records.lines import Header, Player
from holecards.words.i18n import N_


class Aid(Enum):
    HINT = auto()
    TRACKER = auto()
    UNDO = auto()
    REVIEW = auto()


class After(Enum):
    """What comes when the flow is over."""

    REMATCH = auto()
    NEXT_LESSON = auto()
    GRADUATION = auto()
    BACK = auto()  # to the review, report or verdict that it was opened from
    THE_VERDICT = auto()
    THE_LADDER = auto()
    THE_DAILY = auto()


class Mode(NamedTuple):
    """With two people or more it is hot seat, and with none it is watching."""

    seats: tuple[Player, ...]
    aids: frozenset[Aid] = frozenset(Aid)
    recorded: bool = True
    one_round: bool = False
    one_move: bool = False  # which is chosen, but not made
    after: After = After.REMATCH
    caption: str = ""  # marked for translation
    script: ScriptedRound | None = None  # the moves that must be made, and the answers to them
    rung: int | None = None  # on the ladder
    day: date | None = None  # of a daily deal

    @property
    def people(self) -> tuple[int, ...]:
        return tuple(seat for seat, player in enumerate(self.seats) if player.bot is None)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)


def mode_of(header: Header, seats: Sequence[Player] | None = None) -> Mode:
    """How the match is played, new or resumed. `seats` are the header's after any handover."""
    mode = Mode(tuple(seats or header.seats))
    if len(mode.people) != 1 or not (header.ladder or header.daily):
        return mode
    unaided = mode._replace(aids=mode.aids - {Aid.HINT, Aid.UNDO})
    if header.ladder:
        return unaided._replace(
            after=After.THE_LADDER, caption=N_("The ladder"), rung=header.ladder
        )
    caption = N_("Daily deal, for practice") if header.practice else N_("Daily deal")
    return unaided._replace(after=After.THE_DAILY, caption=caption, day=header.daily)


def second_try_mode(seats: Sequence[Player], player: int) -> Mode:
    """Built-in bots keep their seats; the usual bot stands in for people and plug-ins."""
    table = [s if is_built_in(s.bot) else Player(name=s.name, bot=USUAL_BOT) for s in seats]
    table[player] = Player(name=seats[player].name)
    aids = frozenset(Aid) - {Aid.REVIEW}
    mode = Mode(tuple(table), aids, recorded=False, one_round=True, after=After.BACK)
    return mode._replace(caption=N_("Practice, not recorded"))


def tutorial_mode(name: str, round_index: int) -> Mode:
    return Mode(
        seats=(Player(name=name), Player(name=TEACHER_NAME, bot="easy")),
        aids=frozenset({Aid.REVIEW}),
        recorded=False,
        one_round=True,
        after=After.NEXT_LESSON if round_index + 1 < len(ROUNDS) else After.GRADUATION,
        script=ROUNDS[round_index],
    )
