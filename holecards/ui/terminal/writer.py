"""Turns rows of styled text into what is sent to a terminal, leaving out what it already shows."""

from collections.abc import Callable, Iterable

from rich.cells import cached_cell_len
from rich.segment import Segment
from rich.style import Style

from holecards.ui.drawing.text import DISPUTED


class SentRows:
    """What a terminal was last sent for each row."""

    def __init__(self, sgr_codes: Callable[[Style], str]) -> None:
        """`sgr_codes` words a style for this terminal, as in "1;38;5;220"."""
        self._sgr_codes = sgr_codes
        self._sent: dict[int, dict[int, Segment]] = {}

    def clear(self) -> None:
        """Call it when the terminal may have lost its picture."""
        self._sent.clear()

    def update(self, y: int, segments: dict[int, Segment]) -> str:
        """The output that makes row `y` show the segments, each at its column."""
        sent = self._sent.get(y, {})
        changed = [(x, segment) for x, segment in segments.items() if sent.get(x) != segment]
        self._sent[y] = segments
        text = "".join([segment.text for segment in segments.values()])
        if changed and DISPUTED.search(text):
            del self._sent[y]  # nobody can tell which cells it will cover
            return self._with_disputed_text(y, segments)
        return self._output(y, changed)

    def _with_disputed_text(self, y: int, segments: dict[int, Segment]) -> str:
        """The row with blanks for that text, and then the text, which so has nothing to push."""
        blanked, disputed = [], []
        for x, (text, style, _control) in segments.items():
            blanks = DISPUTED.sub(lambda found: " " * cached_cell_len(found[0]), text)
            blanked.append((x, Segment(blanks, style)))
            for found in DISPUTED.finditer(text):
                start = x + cached_cell_len(text[: found.start()])
                disputed.append(self._output(y, [(start, Segment(found[0], style))]))
        return self._output(y, blanked) + "".join(disputed)

    def _output(self, y: int, segments: Iterable[tuple[int, Segment]]) -> str:
        parts, cursor = [], None
        for x, (text, style, _control) in segments:
            if x != cursor:
                parts.append(f"\x1b[{y + 1};{x + 1}H")
            codes = self._sgr_codes(style) if style else ""
            parts.append(f"\x1b[{codes}m{text}\x1b[0m" if codes else text)
            cursor = x + cached_cell_len(text)
        return "".join(parts)
