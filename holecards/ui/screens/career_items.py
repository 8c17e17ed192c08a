"""The lobby's ladder, daily deal and puzzles: how things stand, read once the lobby shows."""

from typing import NamedTuple

from holecards.career import ladder_words
from holecards.career.daily import wording as daily_words
from holecards.career.daily.diary import Diary
from holecards.career.ladder import Ladder, ladder_of
from holecards.match.lineups import own_name
from holecards.storage.index.archive import Archive
from holecards.storage.settings.store import Settings
from holecards.ui.widgets.menu import Item
from holecards.words.i18n import _


class Career(NamedTuple):
    ladder: Ladder
    diary: Diary

    @classmethod
    def of(cls, archive: Archive, settings: Settings) -> "Career":
        return cls(
            ladder_of(archive.played, own_name(settings), settings), Diary(archive, settings)
        )

    def values(self) -> dict[str, str]:
        return {
            "ladder": ladder_words.rung_of_eight(self.ladder.next_rung),
            "daily": daily_words.at_a_glance(self.diary),
        }

    def preview(self, place: str) -> list[Item]:
        diary, climb = self.diary, self.ladder.current
        if place == "ladder":
            marks = {climb.next_rung: _("next")} | dict.fromkeys(range(climb.beaten + 1), "★")
            return [
                Item(ladder_words.rung_title(rung, climb.expert), marks.get(rung.number, ""))
                for rung, _won, _lost in climb.steps
            ]
        return [
            Item(_("Today"), daily_words.status(diary, diary.today)),
            Item(daily_words.streak(diary)),
            Item(_("The last two weeks"), gap_above=True),
            Item(daily_words.fortnight(diary)),
        ]
