"""Taking a player's past along to a new name. It takes an alias; no record is rewritten."""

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
    others = {key: name for key, name in settings.aliases.items() if key != name_key(settings.name)}
    return others | {settings.player_key(old): settings.name}
