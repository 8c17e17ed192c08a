"""Table talk. A line follows from public events alone, so it cannot give a card away."""

from typing import NamedTuple

from holecards.bots.rungs import Rung
from holecards.game.events import Dealt, Drew, MatchEnded, RoundEnded
from holecards.game.view import TableView
from holecards.words.i18n import N_, _

ROUNDS_BETWEEN_REMARKS = 4
DRAWS_TO_GRUMBLE_AT = 3


class Lines(NamedTuple):
    greeting: str
    drawing_again: str
    round_won: str
    round_lost: str
    match_won: str
    match_lost: str


LINES = {
    "Lena": Lines(
        N_("Sit down, dear. There is no hurry."),
        N_("More cards! How nice."),
        N_("Oh, was that me?"),
        N_("Over already?"),
        N_("Well I never. Have a biscuit."),
        N_("Lovely. Do come again."),
    ),
    "Otto": Lines(
        N_("Let us not rush anything."),
        N_("I feared as much."),
        N_("Better safe than sorry."),
        N_("I should have seen that coming."),
        N_("Patience pays, you see."),
        N_("I must think this over."),
    ),
    "Nino": Lines(
        N_("I learnt this game yesterday!"),
        N_("Do I get to keep all these?"),
        N_("I won? I won!"),
        N_("Wait, you can do that?"),
        N_("I have to tell my mum!"),
        N_("Again! I nearly had it."),
    ),
    "Ugo": Lines(
        N_("Quick, my bus leaves at ten."),
        N_("Come on, come on!"),
        N_("Done. Next!"),
        N_("Yes, yes. Deal!"),
        N_("And I still catch my bus."),
        N_("All that, and I missed my bus."),
    ),
    "Mira": Lines(
        N_("Let's have some fun."),
        N_("Shopping again!"),
        N_("Easy come, easy go."),
        N_("Ah well, it's only points."),
        N_("The drinks are on me!"),
        N_("Worth every card. Well played!"),
    ),
    "Greta": Lines(
        N_("Sit up straight, and we can begin."),
        N_("Who shuffled this deck?"),
        N_("As it should be."),
        N_("How very irregular."),
        N_("You may try again tomorrow."),
        N_("Hm. Full marks."),
    ),
    "Remo": Lines(
        N_("Feeling lucky? I am."),
        N_("Luck is just running late."),
        N_("Fortune loves the bold."),
        N_("Double or nothing?"),
        N_("Never bet against me."),
        N_("I would have bet my hat on that."),
    ),
    "Ilse": Lines(
        N_("So you are the one. Show me."),
        N_("Interesting."),
        N_("As I calculated."),
        N_("Noted."),
        N_("Close. But I was counting."),
        N_("My chair is yours. You earned it."),
    ),
}


def table_talk(rung: Rung, seat: int, view: TableView) -> str | None:
    """What the rung in that seat says to the latest event; mostly nothing.

    A line on a round's or the match's end tells who won, so it must wait for the reveal.
    """
    line = _line(LINES[rung.name], seat, view)
    return _(line) if line else None


def _line(lines: Lines, seat: int, view: TableView) -> str | None:
    match view.history[-1]:
        case Dealt(round=1):
            return lines.greeting
        case MatchEnded(winner=winner):
            return lines.match_won if winner == seat else lines.match_lost
        case RoundEnded(result=result) if (view.round + seat) % ROUNDS_BETWEEN_REMARKS == 0:
            return lines.round_won if result.winner == seat else lines.round_lost
        # Under `hidden_counts`, counting a seat's draws is the players' job.
        case Drew() as draw if draw.seat == seat and not view.rules.hidden_counts:
            return lines.drawing_again if view.history.count(draw) == DRAWS_TO_GRUMBLE_AT else None
    return None
