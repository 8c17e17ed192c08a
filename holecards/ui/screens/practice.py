"""A position played again, to the end of its round. It leaves no record."""

from collections.abc import Sequence

from holecards.bots.built_in.levels import LEVELS
from holecards.game.timeline import Timeline
from holecards.match.lineups import USUAL_BOT
from holecards.match.session import Session
from holecards.storage.records.lines import Seat
from holecards.ui.offers import Offer
from holecards.ui.screens.play import PlayScreen
from holecards.ui.screens.reveal import RevealScreen
from holecards.ui.widgets.bars import Title
from holecards.words.i18n import N_, _


class _PracticeReveal(RevealScreen):
    def heading(self) -> Title:
        return Title(_("Practice, not recorded"))

    def offers(self) -> list[Offer]:
        return [offer for offer in super().offers() if offer.command != "review"]


class PracticeScreen(PlayScreen):
    def __init__(self, seats: Sequence[Seat], timeline: Timeline, player: int) -> None:
        """Built-in bots keep their seats; the usual bot stands in for people and plug-ins."""
        table = [s if s.bot in LEVELS else Seat(name=s.name, bot=USUAL_BOT) for s in seats]
        table[player] = Seat(name=seats[player].name)
        super().__init__(Session(table, timeline), self._finish)
        self.dealing = False

    def heading(self) -> Title:
        return super().heading()._replace(right=_("Practice, not recorded"))

    def exit_offer(self) -> Offer:
        return Offer("back", self._finish, _("back"))

    def reveal(self) -> RevealScreen:
        return _PracticeReveal(
            self.session, self.exit_offer, Offer("next", self._finish, N_("back to the review"))
        )

    def _finish(self) -> None:
        self.app.close_down_to(self)
        self.app.close_screen()
