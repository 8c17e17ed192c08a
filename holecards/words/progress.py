"""How far a long job has got: the callback that is told, and a command's bar."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

# Told how many steps are done, and their total. It may raise to cancel the job.
Progress: TypeAlias = Callable[[int, int], object]


@contextmanager
def progress_bar(label: str = "") -> Iterator[Progress]:
    """A bar on stderr, if that is a terminal, which goes when the block ends."""
    from rich.console import Console  # rich would slow every start
    from rich.progress import BarColumn, MofNCompleteColumn, TimeRemainingColumn
    from rich.progress import Progress as Bars

    columns = label, BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    hidden = not sys.stderr.isatty()
    with Bars(*columns, console=Console(stderr=True), transient=True, disable=hidden) as bars:
        task = bars.add_task("", visible=False)
        yield lambda done, total: bars.update(task, completed=done, total=total, visible=True)
