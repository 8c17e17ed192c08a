"""Asks for a line of text."""

from collections.abc import Callable

from textual.content import Content
from textual.widget import Widget
from textual.widgets import Input

from holecards.ui.input.offers import Offer, Press
from holecards.ui.screens.dialogs import DialogScreen
from holecards.ui.widgets.prompt import Say
from holecards.words.errors import UserError, is_control
from holecards.words.i18n import _

_LONGEST = 200


class _PlainInput(Input):
    def replace(self, text: str, start: int, end: int) -> None:
        """A paste may hold escape codes, which the field would pass on to the terminal."""
        plain = "".join(character for character in text if not is_control(character))
        super().replace(plain[:_LONGEST], start, end)


class TextEntry(DialogScreen):
    def __init__(self, caption: str, text: str, accept: Callable[[str], object]) -> None:
        """`accept` raises a `UserError` to refuse; the text then stays, to be put right."""
        super().__init__()
        self._accept = accept
        self._refusals: dict[str, str] = {}  # by the text that was refused
        self._input = _PlainInput(text, max_length=_LONGEST)
        self._input.border_title = Content(caption)
        self._input.cursor_blink = False

    def parts(self) -> list[Widget]:
        return [self._input]

    def draw(self) -> None:
        self.prompt.show([Say(self._refusals.get(self._input.value, ""), "bad")])

    def on_input_changed(self) -> None:
        self.redraw()

    def offers(self) -> list[Offer]:
        return [Offer("select", self._submit, _("done"))]

    def help_offer(self) -> None:
        return None  # here a question mark is text

    def press_for(self, key: str) -> Press | None:
        """Enter and Esc work whatever the keymap says, since letters go into the field."""
        fixed = {"enter": Press("select"), "escape": Press("back")}
        return fixed.get(key) or super().press_for(key)

    def _submit(self) -> None:
        try:
            self._accept(self._input.value)
        except UserError as error:
            self._refusals[self._input.value] = str(error)
        else:
            self.dismiss()
