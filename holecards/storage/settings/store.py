"""Loading and saving `settings.toml`."""

from pathlib import Path
from typing import NamedTuple

from holecards.storage.files.disk import open_regular, read_at_most, write_atomically
from holecards.storage.files.faults import ContentError, cause, located
from holecards.storage.files.locks import make_replaceable, taking_turns, wait_for
from holecards.storage.files.places import settings_path
from holecards.storage.settings.preferences import Settings
from holecards.storage.settings.reader import parse_toml, read_settings, toml_text
from holecards.words.errors import UserError
from holecards.words.i18n import _

MAX_SETTINGS_MEGABYTES = 1


class LoadedSettings(NamedTuple):
    settings: Settings
    problems: tuple[str, ...]


def load_settings() -> LoadedSettings:
    """Whatever cannot be read has its default, and a sentence among the problems."""
    path = settings_path()
    try:
        with open_regular(path) as file:
            text = toml_text(read_at_most(file, MAX_SETTINGS_MEGABYTES))
    except FileNotFoundError:
        return LoadedSettings(Settings(), ())
    except (OSError, ContentError) as error:
        return LoadedSettings(Settings(), (_problem(path, error),))
    document, faults = parse_toml(text)
    settings, problems = read_settings(document)
    faults += map(ContentError, problems)
    return LoadedSettings(settings, tuple(_problem(path, fault) for fault in faults))


def save_settings(old: Settings, new: Settings) -> None:
    """Write what differs into the file as it is now, or raise `UserError` and change nothing."""
    if old == new:
        return
    path = settings_path()
    try:
        with taking_turns(path):
            _edit(path, old, new)
    except (OSError, ContentError) as error:
        sentence = _("The settings were not saved. {problem}")
        raise UserError(sentence.format(problem=_problem(path, error))) from error


def _edit(path: Path, old: Settings, new: Settings) -> None:
    from holecards.storage.settings.editor import edited  # tomlkit would slow the start

    try:
        file = wait_for(path)
    except FileNotFoundError:
        write_atomically(path, edited("", old, new).encode())
        return
    with file:
        data = read_at_most(file, MAX_SETTINGS_MEGABYTES)
        text = edited(toml_text(data), old, new)
        make_replaceable(file)
        write_atomically(path, (text.replace("\n", "\r\n") if b"\r" in data else text).encode())


def _problem(path: Path, error: OSError | ContentError) -> str:
    if isinstance(error, OSError):
        return located(path, cause(error))
    return located(path, str(error), error.line)
