"""The rating in words, and what goes with a record when it is deleted."""

from collections.abc import Sequence

from holecards.bots.ladder.rungs import RUNGS
from holecards.career.ladder import is_expert, is_on_ladder, ladder_of
from holecards.career.news import CareerNews
from holecards.career.rating import Rating, is_rated
from holecards.career.report_words import accuracy_figure
from holecards.career.scale import TOP_RATING
from holecards.coach.performance import Mistake, Performance
from holecards.storage.index.archive import MatchSummary
from holecards.storage.settings.store import Settings
from holecards.words.i18n import N_, _, ngettext

NEAR_THE_TOP = 30

MISTAKE_NAMES = {
    Mistake.EARLY_KNOCK: N_("knocking too early"),
    Mistake.LATE_KNOCK: N_("knocking too late"),
    Mistake.SPENT_TWO: N_("spending 2s"),
    Mistake.MISSED_SET: N_("missing sets"),
    Mistake.OTHER: N_("other choices"),
}


def rating_title(rating: Rating) -> str:
    words = _("Rating {rating}, provisional") if rating.provisional else _("Rating {rating}")
    return words.format(rating=rating.value)


def rating_change(news: CareerNews) -> int | None:
    if news.rating is None or news.rating_before is None:
        return None
    return news.rating.value - news.rating_before.value


def rating_sentence(news: CareerNews) -> str:
    """How it moved; nothing for a match that is not rated."""
    if news.rating is None:
        return ""
    if (change := rating_change(news)) is None:
        sentence = _("{rating}: your first.")
    elif change:
        sentence = _("{rating}: up {change}.") if change > 0 else _("{rating}: down {change}.")
    else:
        sentence = _("{rating}: no change.")
    return sentence.format(rating=rating_title(news.rating), change=abs(change or 0))


def is_near_the_top(rating: Rating) -> bool:
    return rating.value >= TOP_RATING - NEAR_THE_TOP


def ceiling_note() -> str:
    sentence = _("The rating tops out at {top}, near the hard bot, whose search it rests on.")
    return sentence.format(top=TOP_RATING)


def no_rating() -> str:
    return _("No rating yet: it comes from the ladder and the daily deal.")


def rated_accuracy(rating: Rating) -> str:
    return ngettext(
        "Accuracy {accuracy} over {count} rated match",
        "Accuracy {accuracy} over {count} rated matches",
        rating.matches,
    ).format(accuracy=accuracy_figure(rating.performance), count=rating.matches)


def costliest_mistake(performance: Performance) -> str:
    if (kind := performance.costliest_mistake) is None:
        return _("You gave nothing away.")
    return _("What costs you most: {mistake}.").format(mistake=_(MISTAKE_NAMES[kind]))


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
