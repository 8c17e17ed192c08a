"""A party in line mode. The others do not wait, so news is told as it comes, at any prompt."""

from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from functools import partial
from math import ceil
from typing import assert_never

from holecards.base.errors import UserError
from holecards.base.i18n import _
from holecards.features.evening.lines import ending_for, evening_lines
from holecards.features.hosting.attendee import Attendee, deal_sentence
from holecards.features.hosting.door import Newcomer, Request
from holecards.features.hosting.guest_front_end import GuestChoices, GuestFrontEnd, for_guest
from holecards.features.hosting.host import Host
from holecards.features.hosting.menus import (
    HostMenus,
    guest_settings_menu,
    phrases_menu,
    watchers_name_question,
)
from holecards.features.hosting.roster import SitterId, clock_label
from holecards.features.hosting.shared_seat import SharedSeat
from holecards.features.play.lines.table import Teller, play
from holecards.features.play.sitting import after_asking
from holecards.features.report.lines import tell_past_report
from holecards.frontend.destinations import (
    Ask,
    Back,
    BackToRoom,
    Confirm,
    Destination,
    Quit,
    ShowEvening,
    ShowHelp,
    ShowMenu,
    ShowReport,
    ShowSettings,
)
from holecards.frontend.menus import Menu
from holecards.game.rules import Rules
from holecards.match.modes import Aid
from holecards.match.scene import Events
from holecards.match.seat import Wait
from holecards.plain import telling, words
from holecards.plain.commands import Commands, obey, quit_game
from holecards.plain.console import Console, Leave, QuitGame, leave
from holecards.plain.line_mode import LineMode
from holecards.plain.words import Word
from holecards.words.names import bot_title
from holecards.words.rule_book import in_three_lines

_HURRY = 10  # seconds on the clock, at which that is said


class GuestLines(LineMode):
    """A guest's line mode, and its router. It has no main menu: leaving the party ends it."""

    front: GuestFrontEnd

    def __init__(
        self, console: Console, guest: Attendee | Newcomer, environ: Mapping[str, str]
    ) -> None:
        self._guest, self._attendee = guest, guest if isinstance(guest, Attendee) else None
        choices = self._attendee.choices() if self._attendee else GuestChoices()
        super().__init__(console, partial(GuestFrontEnd, choices, environ, is_line_mode=True))

    def run(self) -> None:
        with self.running():
            if isinstance(self._guest, Newcomer):
                self._attendee = _ask_for_a_seat(self, self._guest)
                self.front.take_up(self._attendee.choices())
            assert self._attendee is not None
            attend(self, self._attendee)

    def visit(self, destination: Destination) -> Destination | None:
        allowed = for_guest(destination)
        match allowed:
            case ShowMenu() | Confirm() | Ask() | ShowHelp():
                self.tell_dialog(allowed)
            case ShowSettings():
                return ShowMenu(partial(guest_settings_menu, self.front, self._attendee))
            case ShowReport(played):
                tell_past_report(self, played)
            case ShowEvening(played):
                assert self._attendee is not None
                self.console.say(
                    *evening_lines(self._attendee.evening_of(played), not played.sight.whose)
                )
            case Back() | BackToRoom():
                pass  # the room has come here, and is returned to
            case Quit():
                quit_game()
            case _:
                assert_never(allowed)
        return None


def _ask_for_a_seat(lines: LineMode, newcomer: Newcomer) -> Attendee:
    """Ask for their name, and wait with them for the host's answer."""
    console = lines.console
    commands = {
        **_rule_book(console, None),
        words.SETTINGS: lines.front.going(ShowSettings()),
        words.BACK: quit_game,
    }

    def take_name(line: str) -> None:
        try:
            newcomer.ask(newcomer.checked_name(line)).result()
        except UserError as error:
            console.say(str(error))

    newcomer.wake_with(console.wake)
    console.say(_("Welcome to Hole Cards."))
    if wish := newcomer.earlier_wish:
        newcomer.ask(*wish).result()
    while not newcomer.name:
        console.say(newcomer.status())
        obey(console, commands, take_name, [newcomer.status()])
    if not (newcomer.attendee or newcomer.farewell):
        console.say(newcomer.status())
        lines.front.warn_once("\n".join(in_three_lines()))
        console.say(_("Type rules to hear more."))
    while not newcomer.attendee:
        if newcomer.farewell:
            quit_game()
        if console.listen(prompt=False) and not newcomer.attendee:
            obey(console, commands, lambda _line: console.say(newcomer.status()))
    return newcomer.attendee


def _rule_book(console: Console, rules: Rules | None) -> Commands:
    more = _("Type details to hear how the points are counted.")
    return {
        words.RULES: lambda: console.say(*telling.how_to_play(rules or Rules()), more),
        words.DETAILS: lambda: console.say(*telling.details()),
    }


def attend(lines: LineMode, attendee: Attendee) -> None:
    """Play match after match, until the player leaves the party."""
    with ExitStack() as stack, suppress(Leave):
        if isinstance(attendee, Host):
            stack.callback(attendee.leave)
            attendee.keep_faces(lines.front)
        stack.enter_context(lines.console.editing())
        _Room(lines, attendee).run()


class _Room:
    """Where the party waits between matches, and the words that it adds to a table's."""

    def __init__(self, lines: LineMode, attendee: Attendee) -> None:
        self.lines, self.attendee = lines, attendee
        self._console, self._say = lines.console, lines.console.say
        self._host = attendee if isinstance(attendee, Host) else None
        self._has_withdrawn = False  # a question, for the sake of the match that comes next
        self._request: Request | None = None  # that the host has been asked about
        self._deal_at: float | None = None  # as it was last told

    def run(self) -> None:
        attendee = self.attendee
        attendee.wake_with(self._console.wake)
        self._welcome()
        said = ""
        while not attendee.farewell:
            self.tell_news()
            if seat := attendee.new_seat():
                self._play(seat)
                said = ""
                continue
            status = self._status()
            if status != said and not (self._host and self._host.door.is_letting_in):
                self._say(status)
                said, self._request = status, None  # a question is the last thing heard
            self.put_request()
            if self._console.listen(prompt=self._host is not None):
                with suppress(_NextMatch), self._console.meanwhile(self.keep_up):
                    obey(self._console, self._waiting_commands(), self._answer, [self._status()])

    def keep_up(self) -> None:
        """While a question waits: tell the news, and withdraw it if a new match has begun."""
        self.tell_news()
        if self.attendee.has_next_match:
            self._console.drop_answer()
            self._say(_("The match begins, so that question is closed."))
            self._has_withdrawn = True
            raise _NextMatch

    def tell_news(self) -> None:
        self._say(*self.attendee.take_news(self.lines.settings.talk))
        if self._host:
            self._say(*self._host.party.take_problems())
        before, self._deal_at = self._deal_at, self.attendee.roster.deal_at
        if self._deal_at != before and (seconds := self.attendee.seconds_to_deal()):
            self._say(deal_sentence(seconds))

    def put_request(self) -> None:
        """Ask the host about a newcomer, at a prompt that takes the answer."""
        before, self._request = self._request, self._host.request if self._host else None
        if self._request and self._request != before:
            self._say(self._request.questions()[0] + " " + _("Type y to let them in, or n."))

    def commands(self) -> Commands:
        front, attendee = self.lines.front, self.attendee
        commands: dict[Word, Callable[[], object]] = {
            words.WHO: self._tell_who,
            words.SETTINGS: front.going(ShowMenu(partial(guest_settings_menu, front, attendee))),
        }
        if attendee.id is not None or attendee.is_watcher:
            commands[words.SAY] = front.going(ShowMenu(partial(phrases_menu, attendee)))
        if attendee.is_watcher:
            commands[words.NAME] = self._ask_for_a_name
        if host := self._host:
            commands[words.GUESTS] = partial(self._offer_guests, host)
            if request := self._request:
                commands[words.LET_IN] = partial(host.door.let_in, request)
                commands[words.NOT_NOW] = partial(self._refuse, host, request)
        commands[words.BACK] = self._leave
        return commands

    def _waiting_commands(self) -> Commands:
        commands = dict(_rule_book(self._console, self.attendee.roster.rules))
        if self.attendee.may_practise:
            commands[words.PRACTICE] = self._practise
        return {**commands, **self.commands()}

    def _welcome(self) -> None:
        attendee = self.attendee
        self._say(attendee.welcome() + ".", attendee.code_sentence())
        if self._host:
            self._say(*self._host.invitation_lines())
        elif attendee.is_watcher:
            self._say(_("Type name to say who you are."))
        elif attendee.may_practise and not attendee.has_next_match:
            self.lines.front.warn_once("\n".join(in_three_lines()))
            self._say(_("Type rules to hear more, or practice to try a hand."))
        elif attendee.sitter in attendee.roster.latecomers:
            self._say(attendee.status())
        self.lines.front.warn_once(_("Type help to hear what you can type."))

    def _refuse(self, host: Host, request: Request) -> None:
        host.door.refuse(request)
        self._say(_("{name} has been told: not now.").format(name=request.player.name))

    def _practise(self) -> None:
        self._say(_("A practice hand. It ends when the match begins, or if you type back."))
        play(self.lines, self.attendee.practice_table())
        self._say(self._status())

    def _ask_for_a_name(self) -> None:
        try:
            self.lines.go(watchers_name_question(self.attendee))
        except UserError as error:
            self._say(str(error))
        else:
            self._say(_("Hello, {name}!").format(name=self.attendee.name))

    def _leave(self) -> None:
        after_asking(self.lines.front, self._host.closing_question() if self._host else "", leave)

    def _play(self, seat: SharedSeat) -> None:
        self.lines.front.sit_down(seat)
        seat.wake_with(self._console.wake)
        if self._has_withdrawn:
            self._has_withdrawn = False
            seat.expect_late_answer()
        scene = seat.scene()
        self._say(telling.table(seat.mode.seats, scene.rules), *seat.take_notices())
        for number in sorted(scene.away - {scene.turn}):  # whose turn it is, is told anyway
            self._say(_("{name} is away. The seat waits.").format(name=seat.mode.names[number]))
        if clock := self.attendee.roster.options.clock:
            self._say(_("Clock") + f": {clock_label(clock)}.")
        try:
            with suppress(_NextMatch):
                _SharedTeller(self, seat).run()
        except QuitGame as quitting:
            if self._host and quitting.by_hand and not seat.problem:
                self._say(_("The match is saved."))
            raise
        finally:
            seat.leave()
        if seat.phase.wait is Wait.NOTHING and seat.numbers:
            self.attendee.ask_for_rematch()

    def _status(self) -> str:
        status = self.attendee.status()
        if self._host and self.attendee.roster.can_deal:
            return status + " " + _("Press enter to deal.")
        return status

    def _answer(self, line: str) -> None:
        if line or not self._host:
            self._say(self._status())
            return
        try:
            self._host.party.deal()
        except UserError as error:
            self._say(str(error))

    def _tell_who(self) -> None:
        attendee, roster = self.attendee, self.attendee.roster
        for sitter in roster.sitters:
            if presence := roster.presence(sitter.id):
                where = _(presence.value)
            else:
                where = _("{bot} bot").format(bot=bot_title(sitter.player.bot or ""))
            self._say(f"{sitter.name}: {where}.")
        if attendee.id is not None:
            self._say(_("You are {name}.").format(name=attendee.name))
        if roster.watchers:
            names = ", ".join(watcher.shown for watcher in roster.watchers)
            self._say(_("Watching: {names}").format(names=names) + ".")
        if (seat := attendee.seat) and (awaited := seat.awaited_name()):
            left, waited = seat.seconds_left(), int(seat.seconds_waited())
            sentence = _("{name} has been thinking for {seconds} s.")
            if left is not None:
                sentence, waited = _("{name} has {seconds} s left."), ceil(left)
            self._say(sentence.format(name=awaited, seconds=waited))

    def _offer_guests(self, host: Host) -> None:
        """Offer the guests' menu, after their lines. A line that changes is told again."""
        told: list[str] = []

        def tell_link(who: SitterId) -> None:
            sentence = _("This link is for {name}, and works once: {link}")
            self._say(sentence.format(name=host.label(who), link=host.link(who)))

        def menu() -> Menu:
            self.tell_news()
            lines = host.invitation_lines()
            self._say(*(line for line in lines if line not in told))
            told[:] = lines
            return HostMenus(self.lines.front, host, tell_link).about_all()

        self.lines.go(ShowMenu(menu))


class _SharedTeller(Teller):
    """A teller that goes on telling while it waits for a line."""

    _seat: SharedSeat

    def __init__(self, room: _Room, seat: SharedSeat) -> None:
        make_ending = partial(ending_for, add_up=room.attendee.evening_of)
        super().__init__(room.lines, room.attendee.table_of(seat), make_ending)
        self._room = room
        self._is_hurried = self._knows_of_deal = False
        self._is_called = False  # whether they have heard that this phase waits for them

    def _hear(self, heard: Events) -> None:
        self._is_hurried = self._is_called = False
        self._knows_of_deal = self._knows_of_deal and not heard
        self._room.tell_news()  # that time ran out, before the move that was made
        super()._hear(heard)

    def _announce(self) -> None:
        seat, self._is_called = self._seat, True
        if seat.phase.wait in (Wait.OTHERS, Wait.READY):
            self._say(seat.waiting_sentence())
            return
        if seat.phase.wait is Wait.CHOICE and self._lines.settings.bell:
            self._console.ring()
        super()._announce()

    def _answer(self) -> None:
        seat, wait = self._seat, self._seat.phase.wait
        if self._room.attendee.farewell:
            raise Leave
        if seat.has_news:
            seat.wait()  # one step at a time, so that no result goes untold
        elif wait is Wait.DEAL or (seat.played and not seat.numbers):
            seat.proceed()
        elif self._room.attendee.has_next_match:
            raise _NextMatch
        else:
            self._room.tell_news()
            self._room.put_request()
            self._hurry()
            if not self._console.listen(prompt=self._is_asked):
                return
            # The line answers what they have been told, even if the table has gone on since.
            with self._console.meanwhile(self._keep_up):
                if self._is_asked:
                    super()._answer()
                else:
                    obey(self._console, self._commands(), lambda _line: self._say(self._not_now()))
            if self._is_asked and not (self._console.has_answered or self._is_new_phase):
                # They are back from a menu.
                self._say(_("Your turn.") if seat.phase.wait is Wait.CHOICE else self._onward())

    def _keep_up(self) -> None:
        """While a menu or a question waits: tell what happens, but offer no numbered moves."""
        seat = self._seat
        while seat.has_news or seat.phase.wait is Wait.DEAL:
            if seat.phase.wait is Wait.DEAL:
                seat.proceed()
            else:
                seat.wait()
            if seat.phase.wait is Wait.REVEAL and self._is_new_phase:
                self._is_new_phase = False
                self._announce()
                self._say(_("Finish here first, or type back."))
        if seat.phase.wait is Wait.CHOICE and not self._is_called:
            self._is_called = True
            if self._lines.settings.bell:
                self._console.ring()
            self._say(_("Your turn.") + " " + _("Finish here first, or type back."))
        self._room.keep_up()
        self._hurry()

    def _take_move(self, line: str) -> None:
        self._in_this_turn(partial(super()._take_move, line))

    def _turn_commands(self) -> Commands:
        usual = super()._turn_commands()
        return {word: partial(self._in_this_turn, run) for word, run in usual.items()}

    def _in_this_turn(self, act: Callable[[], object]) -> None:
        """Do it. A question that it asks, such as a knock's, is withdrawn when the turn ends."""

        def keep_up() -> None:
            while self._seat.has_news and not self._is_new_phase:
                self._seat.wait()
            if self._is_new_phase:
                self._console.drop_answer()
                self._say(_("That turn is over, and so is the question."))
                raise _TurnOver
            self._room.tell_news()
            self._hurry()

        with suppress(_TurnOver), self._console.meanwhile(keep_up):
            act()

    @property
    def _is_asked(self) -> bool:
        """Whether the table waits for this player."""
        return bool(self._seat.numbers) and self._seat.phase.wait in (Wait.CHOICE, Wait.REVEAL)

    def _hurry(self) -> None:
        left = self._seat.seconds_left()
        is_time = left is not None and _HURRY - 2 < left <= _HURRY
        if is_time and self._is_asked and not self._is_hurried:
            self._is_hurried = True
            self._say(_("{seconds} seconds are left.").format(seconds=_HURRY))
        if left and self._seat.scene().turn is None and not self._knows_of_deal:
            self._knows_of_deal = True
            self._say(deal_sentence(left))

    def _not_now(self) -> str:
        return self._seat.waiting_sentence() or _("It is not your turn.")

    def _commands(self) -> Commands:
        usual = {word: run for word, run in super()._commands().items() if word != words.BACK}
        return {**usual, **self._room.commands()}

    def _why_not(self, aid: Aid) -> str:
        is_waiting = self._seat.phase.wait in (Wait.OTHERS, Wait.READY)
        if is_waiting and aid in self._seat.mode.aids and aid is not Aid.REVIEW:
            return self._not_now()
        return super()._why_not(aid)


class _NextMatch(Exception):  # noqa: N818 - it is no error
    """A match has been dealt while the player was at the last result, or at a question."""


class _TurnOver(Exception):  # noqa: N818 - it is no error
    """The clock has made the move that the player was being asked about."""
