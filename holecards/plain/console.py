"""Whole lines in and whole lines out. Nothing else in line mode touches a stream."""

import io
from collections.abc import Callable
from typing import TextIO

from holecards.words.errors import printable
from holecards.words.i18n import as_shown
from holecards.words.results import NO_BREAK

PROMPT = "> "
LONGEST_LINE = 200


class Quit(Exception):  # noqa: N818 - it is no error
    """The player quit, or the input ended."""


class Console:
    def __init__(self, source: TextIO | None, sink: TextIO) -> None:
        if isinstance(source, io.TextIOWrapper):
            source.reconfigure(errors="replace")
        self._source, self._sink = source or io.StringIO(), sink
        self._echoes = self._source.isatty() and sink.isatty()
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
        """Takes progress, and says the notice once if there are at least so many steps."""
        unsaid = [notice]

        def progress(_done: int, total: int) -> None:
            if unsaid and total >= least:
                self.say(unsaid.pop())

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
