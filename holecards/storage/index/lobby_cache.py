"""The little that the lobby needs to find the match for Continue."""

from dataclasses import dataclass, field
from typing import Self

from holecards.storage.index.cache import load_cache, save_cache
from holecards.storage.index.match_files import MatchFile
from holecards.storage.index.summary import MatchSummary, Row, to_row

NAME = "lobby"

# Even a glance at each of thousands of files would slow the lobby. So beyond the newest few, it
# trusts that a match which is over stays over. Listing the matches checks them all.
RECHECKED = 300


@dataclass
class LobbyCache:
    trusted: list[str] = field(default_factory=list)  # older matches that cannot be continued
    passed_over: dict[str, str] = field(default_factory=dict)  # newer ones, with their stamps
    offered: tuple[str, str, Row] | None = None  # the last answer, with its name and stamp

    @classmethod
    def load(cls) -> Self:
        return cls(**load_cache(NAME))

    def save(self) -> None:
        for name in sorted(self.passed_over)[:-RECHECKED]:  # the game's names sort by date
            del self.passed_over[name]
            self.trusted.append(name)
        save_cache(NAME, vars(self))

    def remember(self, file: MatchFile, match: MatchSummary) -> None:
        if match.can_continue:
            self.passed_over.pop(file.name, None)
            self.offered = file.name, file.stamp, to_row(match)
        else:
            self.passed_over[file.name] = file.stamp

    def passes_over(self, file: MatchFile) -> bool:
        return self.passed_over.get(file.name) == file.stamp

    def row_of(self, file: MatchFile) -> Row | None:
        if self.offered is None:
            return None
        name, stamp, row = self.offered
        return row if (name, stamp) == (file.name, file.stamp) else None
