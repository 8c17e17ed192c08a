"""A record, told a round at a time."""

from contextlib import suppress
from functools import partial

from holecards.match.viewing import Viewing
from holecards.plain import table, telling
from holecards.plain.coaching import Reviewer
from holecards.plain.commands import Command, Leave, back_command, leave, obey
from holecards.plain.console import Console
from holecards.plain.questions import questions
from holecards.storage.records.record import Record
from holecards.words.i18n import _, pgettext


class Replay:
    def __init__(self, console: Console, record: Record) -> None:
        self._console, self._viewing = console, Viewing(record.seats, record.timeline)
        self._reviewer = Reviewer(console, partial(table.play, console))

    def run(self) -> None:
        viewing = self._viewing
        self._console.say(telling.table(viewing.seats, viewing.scene().rules))
        self._tell_round(0)
        with suppress(Leave):
            while True:
                obey(self._console, self._commands(), self._answer_result, [self._onward()])

    def _tell_round(self, place: int) -> None:
        """The round in which that place lies, from its deal."""
        viewing, say, steps = self._viewing, self._console.say, self._viewing.timeline.steps
        for step in range(steps[place].dealt_at, len(steps)):
            viewing.go_to(step)
            scene = viewing.scene()
            # Every move of a round that may go on would do the counting for its player.
            if not (scene.counts_hidden and viewing.is_secret) or step == steps[step].dealt_at:
                say(*telling.news(steps[step].events, scene))
            elif viewing.at_the_end:
                say(*telling.last_moves(scene))
            if viewing.round_is_over:
                say(*telling.result(steps[step].state, scene.names))
                break
        self._reviewer = Reviewer(self._console, partial(table.play, self._console))
        say(self._onward())

    def _onward(self) -> str:
        if self._viewing.at_the_end:
            return _("The record ends here.") + " " + _("Press enter to leave it.")
        return _("Press enter for the next round.")

    def _answer_result(self, line: str) -> None:
        if line and self._reviewer.retry(line):
            self._console.say(self._onward())
        elif line:
            self._console.say(self._onward() + " " + _("Type help for more."))
        elif self._viewing.at_the_end:
            leave()
        else:
            self._tell_round(self._viewing.place + 1)

    def _commands(self) -> list[Command]:
        return [
            *questions(self._console, self._viewing.scene()),
            Command(
                "review", pgettext("typed", "review"), _("grade the moves of a round"), self._review
            ),
            Command("previous", pgettext("typed", "previous"), _("the round before"), self._rewind),
            Command(
                "seat",
                pgettext("typed", "seat"),
                _("this round again, as the next player saw it"),
                self._next_seat,
            ),
            back_command(),
        ]

    def _review(self) -> None:
        if past := self._viewing.past_round():
            self._reviewer.tell(past)
        else:
            self._console.say(_("This round is still being played, so its cards stay hidden."))

    def _rewind(self) -> None:
        dealt_at = self._viewing.timeline.steps[self._viewing.place].dealt_at
        self._tell_round(max(0, dealt_at - 1))

    def _next_seat(self) -> None:
        if self._viewing.is_secret:
            self._console.say(_("This round is still being played, so its cards stay hidden."))
        else:
            self._viewing.follow_next_seat()
            self._tell_round(self._viewing.place)
