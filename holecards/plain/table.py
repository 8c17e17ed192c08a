"""A flow, told. It says each phase and answers it: at once for a bot, by asking for a person."""

from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from functools import partial

from holecards.career.report import PlayedMatch
from holecards.coach.performance import last_round, round_grades
from holecards.game.actions import Draw, Knock
from holecards.game.events import Dealt
from holecards.match.callouts import match_point, remark
from holecards.match.flow import Events, Flow, Undone, Wait
from holecards.match.grader import Grader
from holecards.match.modes import After, Aid
from holecards.plain import coaching, telling, turn
from holecards.plain import turn as lessons
from holecards.plain.coaching import tell_report
from holecards.plain.console import Console, Leave, TypedCommand, back_command, confirm, leave, obey
from holecards.plain.telling import questions
from holecards.storage.settings.preferences import Settings
from holecards.words import advice
from holecards.words.i18n import N_, _, pgettext
from holecards.words.rule_book import switch_sentence, switches_on

_ONWARD = {
    After.REMATCH: N_("Press enter for a rematch, or type review, back or quit."),
    After.THE_LADDER: N_("Press enter for the next match, or type review, back or quit."),
    After.THE_DAILY: N_("Press enter for the main menu."),
    After.NEXT_LESSON: N_("Press enter for the next round."),
    After.GRADUATION: N_("Press enter for the main menu."),
}


def play(console: Console, flow: Flow, settings: Settings | None = None) -> bool:
    """Run the flow, and close it. Gives whether it came to its end, rather than being left.

    With the `settings`, a match that a person has played ends on its report.
    """
    with closing(flow), closing(Grader(flow)), suppress(Leave):
        _Table(console, flow, settings).run()
    return flow.phase.wait is Wait.NOTHING


class _Table:
    def __init__(self, console: Console, flow: Flow, settings: Settings | None) -> None:
        self._settings = settings
        self._console, self._say, self._flow = console, console.say, flow
        self._you = flow.phase.holder
        self._is_new_phase = True
        self._situation = ""  # as it was last said
        self._reviewer = coaching.Reviewer(console, partial(play, console))
        flow.subscribe(self._hear)

    def run(self) -> None:
        flow, scene = self._flow, self._flow.scene()
        if isinstance(scene.news, Dealt):
            self._say(*telling.news([scene.news], scene, self._you), remark(flow))
        elif flow.mode.one_move:
            self._say(*map(switch_sentence, switches_on(scene.rules)))
            self._say(*telling.race(scene), *telling.log(scene), *telling.counts(scene))
            self._say(
                *telling.pile(scene), *telling.hands(scene, self._you), _("Find the best move.")
            )
        elif flow.phase.wait is not Wait.REVEAL:
            self._say(*telling.race(scene), *telling.last_moves(scene), *self._position())
        while flow.phase.wait is not Wait.NOTHING:
            self._say(*flow.session.take_notices())
            if self._is_new_phase:
                self._is_new_phase = False
                self._announce()
            self._answer()

    # Telling.

    def _hear(self, news: Events) -> None:
        self._is_new_phase = True
        events = [event for event in news if not isinstance(event, Undone)]
        self._say(*telling.news(events, self._flow.scene(), self._you))
        if events and self._flow.phase.wait is not Wait.REVEAL:
            self._say(remark(self._flow))
        if len(events) < len(news):
            self._say(_("Your move is taken back."), *self._position())

    def _announce(self) -> None:
        flow = self._flow
        if flow.phase.wait is Wait.CHOICE:
            self._call_to_move()
        elif flow.phase.wait is Wait.REVEAL:
            self._situation = ""
            self._reviewer = coaching.Reviewer(self._console, partial(play, self._console))
            self._say(*telling.result(flow.timeline.state, flow.mode.names, self._you))
            self._say(*self._afterword())
            ends_a_match = flow.mode.recorded and not flow.has_next_round
            if ends_a_match and flow.mode.people and self._settings:
                match = PlayedMatch.of_flow(flow)
                self._reviewer.retries = tell_report(self._console, match, self._settings)
            if flow.mode.people:
                self._say(self._onward())

    def _afterword(self) -> Iterable[str]:
        """What is said after a round's result, and before how to go on."""
        flow, state = self._flow, self._flow.timeline.state
        yield remark(flow)
        if script := flow.mode.script:
            yield lessons.moral(script)
        elif flow.mode.recorded:
            grades = {seat: last_round(flow.timeline, seat) for seat in flow.mode.people}
            yield round_grades(grades, flow.mode.names)
        if flow.has_next_round:
            yield match_point(flow.mode.names, state.scores, state.rules.target)

    def _call_to_move(self) -> None:
        flow = self._flow
        if flow.lesson:
            self._say(*lessons.teach(flow.lesson))
            return
        before, self._situation = self._situation, advice.situation(flow.view(), flow.mode.names)
        situation = "" if self._situation == before else self._situation
        self._say(" ".join([_("Your turn."), situation]).strip(), *turn.offer(flow.view()))

    def _position(self) -> list[str]:
        scene = self._flow.scene()
        return [telling.top_card(scene), *telling.hands(scene, self._you)]

    def _onward(self) -> str:
        if self._flow.has_next_round:
            return _("Press enter for the next round.")
        return _(_ONWARD.get(self._flow.mode.after, N_("Press enter to go back.")))

    # Answering.

    def _answer(self) -> None:
        flow, wait = self._flow, self._flow.phase.wait
        if wait is Wait.BOT:
            flow.answer(flow.bot_question()())
        elif wait is Wait.CHOICE:
            obey(self._console, self._commands(), self._take_move, turn.guide())
        elif wait is Wait.REVEAL and flow.mode.people:
            obey(self._console, self._commands(), self._answer_result, [self._onward()])
        else:
            flow.proceed()

    def _take_move(self, line: str) -> None:
        if line:
            turn.take(self._console, self._flow, line)
        else:
            self._situation = ""
            self._say(*self._position())
            self._call_to_move()

    def _answer_result(self, line: str) -> None:
        if not line:
            self._flow.proceed()
        elif self._reviewer.retry(line):
            self._say(self._onward())
        else:
            self._say(_("The round is over.") + " " + self._onward())

    def _commands(self) -> list[TypedCommand]:
        flow, say = self._flow, self._say
        scene = flow.scene()
        if flow.phase.wait is Wait.REVEAL:  # its points have been told
            scene = scene._replace(scores=flow.timeline.state.scores)
        return [
            *(self._turn_commands() if flow.phase.wait is Wait.CHOICE else ()),
            *questions(self._console, scene, self._you),
            TypedCommand(
                "hint",
                pgettext("typed", "hint"),
                _("the best moves, and why"),
                self._aid(Aid.HINT, lambda: say(*coaching.hint(flow))),
            ),
            TypedCommand(
                "tracker",
                pgettext("typed", "tracker"),
                _("what the others may hold"),
                self._aid(Aid.TRACKER, lambda: say(*coaching.tracker(flow))),
            ),
            TypedCommand(
                "review",
                pgettext("typed", "review"),
                _("grade the moves of a round"),
                self._aid(Aid.REVIEW, lambda: self._reviewer.tell(flow.past_round())),
            ),
            TypedCommand(
                "undo",
                pgettext("typed", "undo"),
                _("take back your last move"),
                self._aid(Aid.UNDO, flow.undo),
            ),
            back_command(self._leave),
        ]

    def _turn_commands(self) -> list[TypedCommand]:
        view, attempt = self._flow.view(), partial(turn.attempt, self._console, self._flow)
        draw, knock = Draw(seat=view.seat), Knock(seat=view.seat)
        tell_moves = partial(self._say, *turn.moves(view))
        return [
            TypedCommand(
                "d draw",
                pgettext("typed", "draw"),
                _("take a card; d will do"),
                partial(attempt, draw),
            ),
            TypedCommand(
                "k knock",
                pgettext("typed", "knock"),
                _("have all hands shown; k will do"),
                partial(attempt, knock),
            ),
            TypedCommand(
                "moves", pgettext("typed", "moves"), _("your moves, numbered"), tell_moves
            ),
        ]

    def _aid(self, aid: Aid, use: Callable[[], object]) -> Callable[[], object]:
        return use if aid in self._flow.aids else lambda: self._say(self._why_not(aid))

    def _why_not(self, aid: Aid) -> str:
        if aid not in self._flow.mode.aids:
            return _("That help is not offered in this game.")
        if self._flow.phase.wait is Wait.REVEAL:
            return _("The round is over.") + " " + self._onward()
        if aid is Aid.REVIEW:
            return _("The review comes when the round is over.")
        if aid is Aid.UNDO:
            return _("You have no move to take back in this round.")
        return _("With hidden counts, there is no help until the round ends.")

    def _leave(self) -> None:
        question = _("The latest moves are not saved. Leave, and lose them?")
        if not self._flow.session.problem or confirm(self._console, question):
            leave()
