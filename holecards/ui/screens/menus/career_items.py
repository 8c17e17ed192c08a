"""The lobby's ladder, daily deal and puzzles: how things stand, read once the lobby shows."""

from typing import NamedTuple

from holecards.career.daily import DailyHistory, at_a_glance, day_status, fortnight, streak_label
from holecards.career.ladder import Ladder, ladder_of, rung_of_eight, rung_title
from holecards.match.lineups import own_name
from holecards.storage.index.archive import Archive
from holecards.storage.settings.preferences import Settings
from holecards.ui.widgets.menu import Item
from holecards.words.i18n import _


class Career(NamedTuple):
    ladder: Ladder
    diary: DailyHistory

    @classmethod
    def of(cls, archive: Archive, settings: Settings) -> "Career":
        return cls(
            ladder_of(archive.played, own_name(settings), settings), DailyHistory(archive, settings)
        )

    def values(self) -> dict[str, str]:
        return {
            "ladder": rung_of_eight(self.ladder.next_rung),
            "daily": at_a_glance(self.diary),
        }

    def preview(self, place: str) -> list[Item]:
        diary, climb = self.diary, self.ladder.current
        if place == "ladder":
            marks = {climb.next_rung: _("next")} | dict.fromkeys(range(climb.beaten + 1), "★")
            return [
                Item(rung_title(rung, climb.expert), marks.get(rung.number, ""))
                for rung, _won, _lost in climb.steps
            ]
        return [
            Item(_("Today"), day_status(diary, diary.today)),
            Item(streak_label(diary)),
            Item(_("The last two weeks"), gap_above=True),
            Item(fortnight(diary)),
        ]
