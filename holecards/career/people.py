"""Who is who: taking a player's past along to a new name, and parting the two again.

No record is rewritten. The settings hold an alias from each former name to the next one, so every
merge can be undone.
"""

from typing import NamedTuple

from holecards.storage.answers import AnswerFile
from holecards.storage.index.archive import list_matches
from holecards.storage.settings.preferences import Settings
from holecards.words.i18n import _
from holecards.words.names import name_key


def would_be_left_behind(old: str, settings: Settings) -> bool:
    """Whether anything was played under `old` that does not count for the present name."""
    key = settings.player_key(old)
    if key == name_key(settings.name):
        return False
    seated = (settings.seat_of(old, match.seats) is not None for match in list_matches().played)
    return any(seated) or any(settings.player_key(a.name) == key for a in AnswerFile().answers)


def take_along_question(old: str, settings: Settings) -> str:
    sentence = _("Take the statistics, rating and streaks of {old} along to {new}?")
    return sentence.format(old=old, new=settings.name)


def aliases_taking_along(old: str, settings: Settings) -> dict[str, str]:
    """The aliases under which all that counts for `old` counts for the present name."""
    return settings.aliases_without(settings.name) | {settings.player_key(old): settings.name}


class Merge(NamedTuple):
    """A former name, and the person for whom its past counts."""

    former: str
    present: str
    aliases_if_parted: dict[str, str]

    @property
    def label(self) -> str:
        return _("{former} counts for {present}").format(former=self.former, present=self.present)

    @property
    def parting_question(self) -> str:
        sentence = _("Make {former} and {present} two people again, each with their own matches?")
        return sentence.format(former=self.former, present=self.present)


def merges(settings: Settings) -> list[Merge]:
    """Each name that counts for someone else. An alias keeps no capitals, so they are guessed."""
    return [
        Merge(former.title(), settings.present_name(former), settings.aliases_without(former))
        for former in settings.aliases
        if settings.player_key(former) != former
    ]
