"""A plug-in's troubles, in words."""

from holecards.bots.plugins.messages import Problem, Trouble
from holecards.bots.protocol import Fault
from holecards.words.errors import printable
from holecards.words.i18n import N_, _

_LONGEST_DETAIL = 200

_WHILE_LOADING = {
    Problem.RAISED: N_('The bot "{label}" cannot be loaded: {detail}'),
    Problem.EXITED: N_('The bot "{label}" cannot be loaded: it exited.'),
    Problem.TIMEOUT: N_('The bot "{label}" cannot be loaded: it took over {detail} s.'),
    Problem.NO_PROCESS: N_('The bot "{label}" cannot be started: {detail}'),
    Problem.NO_FILE: N_('The bot "{label}" cannot be loaded: there is no file {detail}.'),
    Problem.NO_CLASS: N_('The bot "{label}" cannot be loaded: there is no class "{detail}".'),
    Problem.NO_CHOOSE: N_('The bot "{label}" cannot be loaded: {detail} has no method "choose".'),
}

_WHILE_MOVING = {
    Problem.RAISED: N_("The bot raised an error, so a move was made for it: {detail}"),
    Problem.EXITED: N_("The bot exited, so a move was made for it."),
    Problem.TIMEOUT: N_("The bot thought for over {detail} s, so a move was made for it."),
    Problem.ILLEGAL: N_("The bot returned an illegal move, so one was made for it: {detail}"),
    Problem.UNLOADABLE: N_("The bot could not be loaded again, so a move was made for it."),
}


def refusal_to_load(label: str, trouble: Trouble) -> str:
    return _(_WHILE_LOADING[trouble.problem]).format(
        label=printable(label, _LONGEST_DETAIL), detail=printable(trouble.detail, _LONGEST_DETAIL)
    )


def fault_for(trouble: Trouble, given_up: bool = False) -> Fault:
    if given_up:
        message = _(
            "The bot keeps failing to answer, so it is given up. Its moves are made for it."
        )
        return Fault(trouble.problem.value, message, given_up)
    detail = printable(trouble.detail, _LONGEST_DETAIL)
    return Fault(trouble.problem.value, _(_WHILE_MOVING[trouble.problem]).format(detail=detail))
