"""A past match in a few words."""

from holecards.storage.index.archive import MatchSummary
from holecards.words.i18n import _


def match_players(match: MatchSummary) -> str:
    return ", ".join(seat.name for seat in match.seats)


def match_kind(match: MatchSummary) -> str:
    """To stand before the players; nothing for an ordinary match."""
    kind = _("Daily deal") if match.daily else _("The ladder") if match.ladder else ""
    return kind and f"{kind}: "


def match_standing(match: MatchSummary) -> str:
    """The scores are given only for a small table: eight of them would say nothing at a glance."""
    scores = ", " + "–".join(map(str, match.scores)) if len(match.scores) <= 3 else ""
    if match.winner is None:
        return _("round {round}").format(round=match.round) + scores
    return _("{name} won").format(name=match.seats[match.winner].name) + scores


def reading_progress(done: int, total: int) -> str:
    return _("Reading the records: {done} of {total}.").format(done=done, total=total)


def grading_progress(done: int, total: int) -> str:
    return _("Grading the moves: {done} of {total}.").format(done=done, total=total)
