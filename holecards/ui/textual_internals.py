"""Every use of a name that Textual keeps private. Check this file when Textual is upgraded."""

from textual.app import App
from textual.keys import _character_to_key as key_for_character
from textual.widget import Widget

__all__ = ["CrashKeepingApp", "forget_rendered_lines", "key_for_character", "terminal_is_behind"]


class CrashKeepingApp(App[None], inherit_bindings=False):
    """Keeps the error. Textual would print every local variable, hidden hands included."""

    crash: BaseException | None = None

    def _fatal_error(self) -> None:
        self.crash = self._exception
        self.panic()


def terminal_is_behind(app: App[object]) -> bool:
    """Whether earlier frames are still waiting to be written."""
    writer = getattr(app._driver, "_writer_thread", None)
    return writer is not None and not writer._queue.empty()


def forget_rendered_lines(widget: Widget) -> None:
    """Textual keeps those of its last thousand widgets, which adds up over a night of watching."""
    widget._styles_cache.clear()
