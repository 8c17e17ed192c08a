"""What a bot is called on screen. Its label, which commands and records use, never changes."""

from holecards.words.errors import printable
from holecards.words.i18n import N_, _

_LEVELS = {"random": N_("random"), "easy": N_("easy"), "normal": N_("normal"), "hard": N_("hard")}
_RUNGS = {f"rung{number}": number for number in range(1, 9)}


def bot_title(label: str) -> str:
    if label in _RUNGS:
        return _("rung {number}").format(number=_RUNGS[label])
    return _(_LEVELS[label]) if label in _LEVELS else printable(label.rpartition(":")[2], 30)
