"""What a puzzle teaches."""

from enum import Enum

from holecards.words.i18n import N_, _


class Theme(Enum):
    """The names, in lower case, stand in the collection and in the players' answers."""

    KNOCK_NOW = N_("Knock now")
    DO_NOT_KNOCK = N_("Do not knock")
    KEEP_THE_TWO = N_("Keep the 2")
    TOP_CARD = N_("Which card on top")
    READ_THE_DRAW = N_("Read their draw")
    MIND_THE_SCORE = N_("Mind the score")
    SPOT_THE_SET = N_("Spot the set")
    SAVE_THE_SET = N_("Save the set")
    HIGH_CARD = N_("Keep a high card")

    @property
    def key(self) -> str:
        return self.name.lower()

    @property
    def title(self) -> str:
        return _(self.value)
