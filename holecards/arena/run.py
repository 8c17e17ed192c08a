"""An arena from start to report."""

import signal
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from holecards.arena.plan import Plan
from holecards.arena.pool import play_deals
from holecards.arena.progress import progress_bar
from holecards.arena.report import print_json, print_table
from holecards.arena.saving import save_match
from holecards.arena.tally import Tally
from holecards.words.errors import UserError


def run_arena(plan: Plan, jobs: int, folder: Path | None, as_json: bool) -> int:
    """Play and print, and give the exit status."""
    tally = Tally(plan)
    print_report = print_json if as_json else print_table
    with _noting_stop_signals() as signals:
        deals = play_deals(plan, jobs, should_stop=lambda: bool(signals))
        try:
            with progress_bar(plan.matches) as advance, closing(deals):
                for outcomes in deals:
                    if folder:
                        for outcome in outcomes:
                            save_match(folder, plan, outcome)
                    tally.add_deal(outcomes)
                    advance(len(outcomes))
        except UserError:
            if tally.matches:  # a full disk should not cost an hour's results
                print_report(tally)
            raise
        print_report(tally)
    return 128 + signals[0] if signals else 0


@contextmanager
def _noting_stop_signals() -> Iterator[list[int]]:
    """Signals are only noted: an exception could strike between saving a deal and counting it."""
    noted: list[int] = []
    previous = {
        number: signal.signal(number, lambda received, _frame: noted.append(received))
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield noted
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)
