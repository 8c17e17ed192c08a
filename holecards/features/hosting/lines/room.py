"""The room in line mode, where a party waits before and between its matches."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from math import ceil

from holecards.base.errors import UserError
from holecards.base.i18n import _
from holecards.features.hosting.attendee import Attendee, deal_sentence
from holecards.features.hosting.door import Request
from holecards.features.hosting.host import Host
from holecards.features.hosting.lines.table import NextMatch, SharedTeller
from holecards.features.hosting.menus import (
    HostMenus,
    guest_settings_menu,
    phrases_menu,
    watchers_name_question,
)
from holecards.features.hosting.roster import SitterId, clock_label
from holecards.features.hosting.shared_seat import SharedSeat
from holecards.features.play.lines.table import play
from holecards.features.play.sitting import after_asking
from holecards.frontend.destinations import (
    ShowMenu,
)
from holecards.frontend.menus import Menu
from holecards.game.rules import Rules
from holecards.match.seat import Wait
from holecards.plain import telling, words
from holecards.plain.commands import Commands, obey
from holecards.plain.console import Console, Leave, QuitGame, leave
from holecards.plain.line_mode import LineMode
from holecards.plain.words import Word
from holecards.words.names import bot_title
from holecards.words.rule_book import in_three_lines


def rule_book_commands(console: Console, rules: Rules | None) -> Commands:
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
                with suppress(NextMatch), self._console.meanwhile(self.keep_up):
                    obey(self._console, self._waiting_commands(), self._answer, [self._status()])

    def keep_up(self) -> None:
        """While a question waits: tell the news, and withdraw it if a new match has begun."""
        self.tell_news()
        if self.attendee.has_next_match:
            self._console.drop_answer()
            self._say(_("The match begins, so that question is closed."))
            self._has_withdrawn = True
            raise NextMatch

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
        commands = dict(rule_book_commands(self._console, self.attendee.roster.rules))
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
            with suppress(NextMatch):
                SharedTeller(self, seat).run()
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
