"""A past match in a list: how it is described, and what is lost by deleting it."""

from collections.abc import Sequence

from holecards.bots.rungs import RUNGS
from holecards.career.ladder import is_expert, is_on_ladder, ladder_of
from holecards.career.rating import is_rated
from holecards.storage.index.summary import MatchSummary
from holecards.storage.settings.preferences import Settings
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


def deletion_warning(
    match: MatchSummary, played: Sequence[MatchSummary], settings: Settings
) -> str:
    """What of the rating and the ladder would go with the record; for most, nothing."""
    losses = [_("Its moves will leave your rating.")] if is_rated(match) else []
    if is_on_ladder(match):
        name = next(seat.name for seat in match.seats if seat.bot is None)
        rest = [other for other in played if other.path != match.path]
        now, then = (
            ladder_of(matches, name, settings).climb(is_expert(match)) for matches in (played, rest)
        )
        if then.beaten < now.beaten:
            sentence = _("On the ladder you will have to beat {name} again.")
            losses.append(sentence.format(name=RUNGS[then.beaten].name))
        else:
            losses.append(_("It will leave your record on the ladder."))
    return " ".join(losses)
