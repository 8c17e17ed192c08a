"""Who is who: taking a player's past along to a new name, and parting the two again.

No record is rewritten. The settings hold an alias from each former name to the next one, so every
merge can be undone. The functions that change something return the new `aliases`.
"""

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
    return aliases_parting(settings, settings.name) | {settings.player_key(old): settings.name}


def aliases_parting(settings: Settings, *names: str) -> dict[str, str]:
    """The aliases under which each of these names is a person of their own."""
    keys = set(map(name_key, names))
    return {former: name for former, name in settings.aliases.items() if former not in keys}


def former_names(settings: Settings) -> dict[str, str]:
    """Each name that counts for someone else, with that person's name."""
    present = {former: settings.present_name(former) for former in settings.aliases}
    return {former.title(): name for former, name in present.items() if name_key(name) != former}
