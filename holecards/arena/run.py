"""An arena from start to report: sharing its deals among processes, and saving the records."""

import signal
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from holecards.arena.plan import Plan
from holecards.arena.progress import progress_bar
from holecards.arena.report import print_json, print_table
from holecards.arena.table import MatchOutcome
from holecards.arena.totals import ArenaTotals
from holecards.bots.processes import ChildEndedError, share_out
from holecards.storage.files.faults import cause
from holecards.storage.records.record import SUFFIX, RecordError, write_record
from holecards.words.errors import UserError, printable
from holecards.words.i18n import _, current_language


def run_arena(plan: Plan, jobs: int, folder: Path | None, as_json: bool) -> int:
    """Play and print, and give the exit status."""
    tally = ArenaTotals(plan)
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


def play_deals(
    plan: Plan, jobs: int, should_stop: Callable[[], bool]
) -> Generator[list[MatchOutcome], None, None]:
    """The outcomes of each deal, as it is finished. Closing the generator ends the processes."""
    briefing = current_language(), plan
    try:
        yield from share_out("holecards.arena.worker", briefing, plan.deals, jobs, should_stop)
    except OSError as error:
        raise UserError(
            _("The arena cannot start a process: {cause}. Try fewer --jobs.").format(
                cause=printable(error.strerror or error)
            )
        ) from error
    except ChildEndedError as error:
        raise UserError(_("One of the arena's processes was ended from outside.")) from error


def save_match(folder: Path, plan: Plan, outcome: MatchOutcome) -> None:
    assert outcome.record is not None
    stem = f"{plan.seed}-{outcome.number:0{len(str(plan.matches))}}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path = _claim_file(folder, stem)
    except OSError as error:
        raise RecordError(folder, cause(error)) from error
    try:
        write_record(path, outcome.record.header, outcome.record.lines)
    except RecordError:
        with suppress(OSError):
            path.unlink()
        raise


def _claim_file(folder: Path, stem: str) -> Path:
    """A new, empty file. Making it keeps the name from another arena that saves here too."""
    names = (stem if copy == 1 else f"{stem}_{copy}" for copy in count(1))
    while True:
        path = folder / f"{next(names)}{SUFFIX}"
        with suppress(FileExistsError):
            path.touch(exist_ok=False)
            return path
