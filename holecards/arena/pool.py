"""Shares an arena's deals among processes."""

from collections.abc import Callable, Generator

from holecards.arena.plan import Plan
from holecards.arena.table import Outcome
from holecards.bots.processes.child_process import ChildEndedError
from holecards.bots.processes.pool import share_out
from holecards.words.errors import UserError, printable
from holecards.words.i18n import _, current_language


def play_deals(
    plan: Plan, jobs: int, should_stop: Callable[[], bool]
) -> Generator[list[Outcome], None, None]:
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
