"""What the root command hands to the others."""

from typing import NamedTuple

from holecards.storage.settings.store import LoadedSettings


class Start(NamedTuple):
    loaded: LoadedSettings
    plain: bool  # line mode, by the flag or else by the setting
