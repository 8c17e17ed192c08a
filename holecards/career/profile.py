"""A person's statistics together with their rating."""

from typing import NamedTuple

from holecards.career import rating_words
from holecards.career.rating import RatedMatch, Rating, rating_history
from holecards.career.statistics import PersonStats, statistics
from holecards.coach.performance import Progress
from holecards.storage.index.archive import Archive
from holecards.storage.settings.store import Settings


class Profile(NamedTuple):
    stats: PersonStats
    history: list[RatedMatch]  # oldest first

    @property
    def rating(self) -> Rating | None:
        return self.history[-1].rating if self.history else None

    def rating_lines(self) -> list[str]:
        if (rating := self.rating) is None:
            return [rating_words.no_rating()]
        return [
            rating_words.rating_title(rating) + ".",
            rating_words.rated_accuracy(rating) + ".",
            rating_words.costliest_mistake(rating.performance),
            rating_words.ceiling_note(),
        ]


def profiles(
    archive: Archive, settings: Settings, progress: Progress | None = None
) -> list[Profile]:
    return [
        Profile(person, rating_history(archive.played, person.name, settings, progress=progress))
        for person in statistics(archive, settings)
    ]
