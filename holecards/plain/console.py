"""Reading and writing whole lines, and the commands that can be typed on one."""

import io
from collections.abc import Callable, Sequence
from time import monotonic
from typing import NamedTuple, NoReturn, TextIO

from holecards.words.ascii import shows_unicode, spelled_in_ascii
from holecards.words.errors import printable
from holecards.words.i18n import _, as_shown, pgettext
from holecards.words.results import NO_BREAK

PROMPT = "> "
_PROGRESS_EVERY = 10  # seconds: a screen reader speaks every line
LONGEST_LINE = 200


class Quit(Exception):  # noqa: N818 - it is no error
    """The player quit, or the input ended."""


class Console:
    def __init__(self, source: TextIO | None, sink: TextIO) -> None:
        if isinstance(source, io.TextIOWrapper):
            source.reconfigure(errors="replace")
        self._source, self._sink = source or io.StringIO(), sink
        self._echoes = self._source.isatty() and sink.isatty()
        self.shows_unicode = shows_unicode(sink)
        self._put_back: str | None = None

    def say(self, *lines: str | None) -> None:
        """Empty lines are left out: a screen reader would call each "blank"."""
        for line in filter(None, lines):
            text = printable(line).replace(NO_BREAK, " ")
            self._write(f"{as_shown(text)}\n")

    def ask(self, *question: str) -> str:
        """The next line, without outer spaces. Raises `Quit` at the end of the input."""
        if self._put_back is not None:
            line, self._put_back = self._put_back, None
            return line
        self.say(*question)
        self._write(PROMPT)
        line = rest = self._read()
        while len(rest) == LONGEST_LINE and not rest.endswith("\n"):
            rest = self._read()
            line = line[:LONGEST_LINE] + "…"  # so that its beginning is not obeyed
        if not (self._echoes and line.endswith(("\n", "…"))):
            self._write("\n")
        if not line:
            raise Quit
        return line.removeprefix("\ufeff").strip()

    def waiting(self, notice: str, least: int = 20) -> Callable[[int, int], None]:
        """A callback that says the notice if there are so many steps, and now and then how far."""
        due = 0.0

        def progress(done: int, total: int) -> None:
            nonlocal due
            if (due or total >= least) and monotonic() >= due:
                self.say(_("{done} of {total}.").format(done=done, total=total) if due else notice)
                due = monotonic() + _PROGRESS_EVERY

        return progress

    def put_back(self, line: str) -> None:
        """The line was no answer to the question, and is for whoever asks next."""
        self._put_back = line

    def _read(self) -> str:
        try:
            return self._source.readline(LONGEST_LINE)
        except (OSError, UnicodeError):  # the terminal is gone, or the stream makes no sense
            return ""

    def _write(self, text: str) -> None:
        self._sink.write(text)
        self._sink.flush()


class Leave(Exception):  # noqa: N818 - it is no error
    """The player goes back to where they came from."""


class TypedCommand(NamedTuple):
    english: str  # the words that work in every language, with spaces between
    word: str  # the language's own
    about: str
    run: Callable[[], object]


def obey(
    console: Console,
    commands: Sequence[TypedCommand],
    otherwise: Callable[[str], object],
    guide: Sequence[str] = (),
) -> None:
    """Read one line and act on it. `guide` tells what `otherwise` understands."""

    def tell_help() -> None:
        console.say(*guide, *(f"{command.word}: {command.about}." for command in offered))

    offered = [
        *commands,
        TypedCommand("help h ?", pgettext("typed", "help"), _("this list"), tell_help),
        TypedCommand("quit exit", pgettext("typed", "quit"), _("end the game"), quit_game),
    ]
    line = console.ask()
    for command in offered:
        if is_one_of(line, command.english, command.word):
            command.run()
            return
    otherwise(line)


def back_command(run: Callable[[], object] | None = None) -> TypedCommand:
    return TypedCommand(
        "back menu", pgettext("typed", "back"), _("leave, and go back"), run or leave
    )


def leave() -> NoReturn:
    raise Leave


def quit_game() -> NoReturn:
    raise Quit


def confirm(console: Console, question: str) -> bool:
    """Only a yes is one. What is neither yes nor no is obeyed next, as if nothing was asked."""
    line = console.ask(question + " " + _("Type y or n."))
    if is_one_of(line, "y yes", pgettext("typed", "y yes")):
        return True
    if line and not is_one_of(line, "n no", pgettext("typed", "n no")):
        console.put_back(line)
    return False


def is_one_of(line: str, *words: str) -> bool:
    return folded(line) in folded(" ".join(words)).split()


def folded(text: str) -> str:
    """Neither capitals nor a keyboard without umlauts should matter."""
    return spelled_in_ascii(text.casefold())


def number_in(line: str, count: int) -> int | None:
    """The index that the line picks from a list that is numbered from 1."""
    return int(line) - 1 if line.isdecimal() and 1 <= int(line) <= count else None
