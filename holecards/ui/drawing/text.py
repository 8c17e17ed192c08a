"""Fitting text into cells."""

from functools import lru_cache

from rich.cells import cell_len, chop_cells, set_cell_size, split_graphemes

from holecards.words.results import NO_BREAK

ELLIPSIS = "…"


def shortened(text: str, width: int) -> str:
    if cell_len(text) <= width:
        return text
    return set_cell_size(text, width - 1).rstrip() + ELLIPSIS if width > 0 else ""


def first_that_fits(width: int, *texts: str) -> str:
    """Give the fullest wording first. If none fits, the last is shortened."""
    return next((text for text in texts if cell_len(text) <= width), shortened(texts[-1], width))


@lru_cache(maxsize=512)
def wrapped(text: str, width: int) -> tuple[str, ...]:
    lines: list[str] = []
    for word in text.split(" "):
        if lines and cell_len(lines[-1]) + 1 + cell_len(word) <= width:
            lines[-1] += " " + word
        else:
            lines += chop_cells(word, max(width, 2))
    return tuple(line.replace(NO_BREAK, " ") for line in lines)


@lru_cache(maxsize=1024)
def cells(text: str) -> tuple[str, ...]:
    """One string per column. A wide character is followed by an empty one."""
    if text.isascii():
        return tuple(text)
    found: list[str] = []
    for start, end, width in split_graphemes(text)[0]:
        if width:
            found += [text[start:end]] + [""] * (width - 1)
    return tuple(found)
