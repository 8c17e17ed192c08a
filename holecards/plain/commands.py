"""The words that can be typed. One list gives both what they do and the help."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, NoReturn

from holecards.plain.console import Console, Quit
from holecards.words.ascii import spelled_in_ascii
from holecards.words.i18n import _, pgettext


class Leave(Exception):  # noqa: N818 - it is no error
    """The player goes back to where they came from."""


class Command(NamedTuple):
    english: str  # the words that work in every language, with spaces between
    word: str  # the language's own
    about: str
    run: Callable[[], object]


def obey(
    console: Console,
    commands: Sequence[Command],
    otherwise: Callable[[str], object],
    guide: Sequence[str] = (),
) -> None:
    """Read one line and act on it. `guide` tells what `otherwise` understands."""

    def tell_help() -> None:
        console.say(*guide, *(f"{command.word}: {command.about}." for command in offered))

    offered = [
        *commands,
        Command("help h ?", pgettext("typed", "help"), _("this list"), tell_help),
        Command("quit exit", pgettext("typed", "quit"), _("end the game"), quit_game),
    ]
    line = console.ask()
    for command in offered:
        if is_one_of(line, command.english, command.word):
            command.run()
            return
    otherwise(line)


def back_command(run: Callable[[], object] | None = None) -> Command:
    return Command("back menu", pgettext("typed", "back"), _("leave, and go back"), run or leave)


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
