"""The tutorial's lessons for someone who types. The screen's speak of a cursor and of keys."""

from holecards.game.actions import Draw, Play
from holecards.match.lessons import ROUNDS, Lesson, Round, lesson_title
from holecards.words.cards import card_code, spelled_out
from holecards.words.i18n import N_, _, pgettext

_TEXTS = (
    N_(
        "Get rid of your cards by matching the top of the pile. It is a heart, so 9♥ fits. "
        "A card is typed as its rank and a letter for its suit."
    ),
    N_("The same rank fits too: 5♠ goes on 5♥."),
    N_("No spade and no 8? A 2 is wild, so 2♦ fits on anything."),
    N_("Anything fits on a 2, so Mira could play J♥. Now nothing of yours fits, and you draw."),
    N_("A pair fits if one of the top two cards has its rank. Play both your queens."),
    N_("You hold 1 card and Mira 2. A knock ends the round, and the fewest cards win."),
    N_("Three of a kind look three cards deep. The king that you type last ends up on top."),
    N_(
        "Any three of a kind fit on three of a kind, and any pair on a pair. "
        "So your 8s fit on her 6s, and you go out."
    ),
)
_TEXT_OF = dict(zip((each for script in ROUNDS for each in script.lessons), _TEXTS, strict=True))


def teach(lesson: Lesson) -> list[str]:
    return [f"{lesson_title(lesson)}. {spelled_out(_(_TEXT_OF[lesson]))}", _what_to_type(lesson)]


def nudge(lesson: Lesson) -> str:
    sentence = _("That is allowed, but this lesson is about another move.")
    return f"{sentence} {_what_to_type(lesson)}"


def moral(script: Round) -> str:
    hint, rules = pgettext("typed", "hint"), pgettext("typed", "rules")
    the_word = _("the word {word}")
    return _(script.moral).format(hint=the_word.format(word=hint), help=the_word.format(word=rules))


def _what_to_type(lesson: Lesson) -> str:
    if isinstance(lesson.move, Play):
        return _("Type {codes}.").format(codes=" ".join(map(card_code, lesson.move.cards)))
    return _("Type {codes}.").format(codes="d" if isinstance(lesson.move, Draw) else "k")
