"""What can be asked about any table, at no cost."""

from collections.abc import Callable, Iterable

from holecards.match.scene import Scene
from holecards.plain import telling
from holecards.plain.commands import Command
from holecards.plain.console import Console
from holecards.words.i18n import _, pgettext


def questions(console: Console, scene: Scene, you: int | None = None) -> list[Command]:
    def saying(lines: Callable[[Scene], Iterable[str]]) -> Callable[[], None]:
        return lambda: console.say(*lines(scene))

    hand = saying(lambda scene: telling.hands(scene, you) or [_("No hand is shown.")])
    rules = saying(lambda scene: telling.rules(scene.rules))
    return [
        Command("hand", pgettext("typed", "hand"), _("the cards in hand"), hand),
        Command("pile", pgettext("typed", "pile"), _("the top of the pile"), saying(telling.pile)),
        Command(
            "counts",
            pgettext("typed", "counts"),
            _("how many cards each player holds"),
            saying(telling.counts),
        ),
        Command("scores score", pgettext("typed", "scores"), _("the scores"), saying(telling.race)),
        Command(
            "last",
            pgettext("typed", "last"),
            _("each player's latest move"),
            saying(telling.last_moves),
        ),
        Command("log", pgettext("typed", "log"), _("the round so far"), saying(telling.log)),
        Command("rules", pgettext("typed", "rules"), _("the rules of the game"), rules),
    ]
