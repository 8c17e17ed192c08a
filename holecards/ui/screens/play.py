"""The table with people at it: one against bots, or several in hot seat."""

from functools import partial
from typing import ClassVar

from holecards.game.actions import Move
from holecards.game.cards import Card
from holecards.game.events import Dealt, Event, Played, Took
from holecards.match.session import Session
from holecards.ui.drawing.canvas import Handler
from holecards.ui.keys import CARD_KEYS
from holecards.ui.layout import Needs, is_compact
from holecards.ui.offers import Offer
from holecards.ui.scene import Scene
from holecards.ui.screens.coaching import Coaching
from holecards.ui.screens.host import Host
from holecards.ui.screens.reveal import RevealScreen, next_round_or
from holecards.ui.screens.table import TableScreen
from holecards.ui.timing import PACES
from holecards.ui.turn import Turn
from holecards.ui.widgets.bars import Title
from holecards.ui.widgets.curtain import Curtain, Handover
from holecards.ui.widgets.hand import Holding
from holecards.ui.widgets.prompt import Say
from holecards.ui.wording.events import latest_news, since_last_turn
from holecards.words.cards import card_label
from holecards.words.i18n import _


class PlayScreen(TableScreen):
    SCOPES: ClassVar[tuple[str, ...]] = ("turn", "curtain", "reveal")
    PROMPT_ROWS: ClassVar[int] = 3

    def __init__(self, session: Session, rematch: Handler) -> None:
        self.coaching, self.curtain = Coaching(self, session), Curtain("curtain")
        super().__init__(self.curtain, *self.coaching.panels)
        self.session, self.host, self.rematch = session, Host(self, session), rematch
        self.hot_seat = len(session.people) > 1
        # Whose cards are on screen. It alone decides that, and which private events are heard.
        self.holder = None if self.hot_seat else session.people[0]
        self.turn: Turn | None = None
        self.dealing = True
        self._new_card: Card | None = None
        self._announced = False  # that a person is to move
        session.subscribe(self._hear, lambda: self.holder)

    # The flow of the match.

    def on_mount(self) -> None:
        self.hand.move(self.app.motion(self.app.timing.deal) if self.dealing else 0)

    def go_on(self) -> None:
        self.stop("next")
        timing, to_move = self.app.timing, self.session.timeline.state.turn
        if not self.is_live or self._keeps_new_card:
            pass
        elif to_move is None:
            self.later(timing.last_move, lambda: self.app.push_screen(self.reveal()))
        elif self.dealing:
            self.later(timing.deal, self.skip_flourish)
        elif self.session.bot_to_move:
            self.host.let_bot_move(timing.bot_turn * PACES[self.app.settings.pace])
        elif not self._announced:
            self._announce(to_move)
        self.redraw()

    def skip_flourish(self) -> None:
        super().skip_flourish()
        if self.dealing:
            self.dealing = False
            self.go_on()

    def make(self, move: Move) -> None:
        self.session.apply(move)

    def reveal(self) -> RevealScreen:
        return RevealScreen(
            self.session, self.exit_offer, next_round_or(self.rematch, self.session)
        )

    def exit_offer(self) -> Offer:
        return self.host.menu_offer()

    def leave(self) -> None:
        self.host.close()

    def _hear(self, events: tuple[Event, ...]) -> None:
        if self.turn or not events:  # the person has moved, or undone a move
            self._new_card = None
        self.turn, self._announced = None, False
        for event in events:
            if isinstance(event, Took):
                self._new_card = event.card
            elif isinstance(event, Played):
                self.pile.move(self.app.motion(self.app.timing.slide))
            elif isinstance(event, Dealt):
                self.dealing, self._new_card = True, None
                self.hand.move(self.app.motion(self.app.timing.deal))
        if self.hot_seat and not self._keeps_new_card:
            self.holder = self._new_card = None
        self.coaching.position_changed(self.holder)
        self.go_on()

    @property
    def _keeps_new_card(self) -> bool:
        """In hot seat a drawn card stays in view, and the match waits, until its holder is done."""
        running = self.session.timeline.state.turn is not None
        return self.hot_seat and running and self._new_card is not None

    @property
    def _behind_curtain(self) -> int | None:
        """The person who is being waited for."""
        return self.session.timeline.state.turn if self._announced and not self.turn else None

    def _announce(self, seat: int) -> None:
        self._announced = True
        if self.app.settings.bell:
            self.app.bell()
        if self.hot_seat:
            self.drop_earlier_keys()
        else:
            self.begin_turn(seat)

    def begin_turn(self, seat: int) -> None:
        self.holder = seat
        names = [other.name for other in self.session.seats]
        self.turn = Turn(self.session.timeline.seat_view(seat), names, self.app.keymap, self.make)
        self.drop_earlier_keys()

    def _put_cards_away(self) -> None:
        self.holder = self._new_card = None
        self.coaching.position_changed(None)
        self.go_on()

    # Keys.

    def offers(self) -> list[Offer]:
        log = Offer("log", self.show_log)
        if (seat := self._behind_curtain) is not None:
            return [Offer("show", partial(self.begin_turn, seat), _("show my cards")), log]
        offers = self.turn.offers() if self.turn else []
        if self.turn and self.turn.knocking:
            return offers
        if self._keeps_new_card:
            offers.append(Offer("play", self._put_cards_away, _("hide my cards")))
        return [*offers, *self.aids(), log]

    def aids(self) -> list[Offer]:
        offers = self.coaching.offers(self.holder, self.turn)
        if self.session.undoable():
            offers.append(Offer("undo", self.session.undo, _("undo")))
        return offers

    def way_back(self) -> Offer | None:
        if self.turn and self.turn.knocking:
            return Offer("back", self.turn.back_out)
        if self.coaching.open:
            return Offer("back", self.coaching.close)
        return self.exit_offer()._replace(label=None) if self.turn else self.exit_offer()

    def handler_for(self, key: str) -> Handler | None:
        if self.turn and not self.turn.knocking and key in CARD_KEYS[: len(self.turn.view.hand)]:
            return partial(self.turn.point_at, CARD_KEYS.index(key))
        return super().handler_for(key)

    # Drawing.

    def scene(self) -> Scene:
        timeline, seats, faults = self.session.timeline, self.session.seats, self.host.faults
        if self.holder is None:
            return Scene(timeline.table_view(), seats, faults=faults)
        view = self.turn.view if self.turn else timeline.seat_view(self.holder)
        return Scene(view, seats, self.holder, view.hand, faults=faults)

    def heading(self) -> Title:
        title = super().heading()
        if self.turn:
            name = self.session.seats[self.turn.view.seat].name
            title = title._replace(left=_("Your turn, {name}").format(name=name), ink="accent")
        return self.host.heading(title)

    def draw(self) -> None:
        scene, turn, waited_for = self.scene(), self.turn, self._behind_curtain
        bottom = "hand" if waited_for is None else "curtain"
        # On a small screen a panel covers the prompt, so it gives way to what must be read.
        must_read = self._keeps_new_card or (turn and (turn.knocking or turn.refusal))
        panels = () if must_read and is_compact(self.app.size) else self.coaching.open
        needs = Needs(len(scene.seats), panels, self.PROMPT_ROWS, bottom)
        self.draw_table(scene, needs, self.says(scene), turn.draw if turn else None)
        if turn:
            self.hand.show(Holding(scene.hand, turn.selection, None, turn.click, turn.mark))
        else:
            self.hand.show(Holding(scene.hand, new_card=self._new_card))
        if waited_for is not None:
            news, key = since_last_turn(scene, waited_for), self.app.keymap.label("show")
            lift = partial(self.begin_turn, waited_for)
            self.curtain.show(Handover(scene.names[waited_for], news, key, lift))
        self.coaching.draw(scene)

    def says(self, scene: Scene) -> list[Say]:
        if self.turn:
            return self.turn.says()
        if self._keeps_new_card and self._new_card:
            text = _("You drew {card}. Press {key} to hide your cards.")
            key = self.app.keymap.label("play")
            return [Say(text.format(card=card_label(self._new_card), key=key), "strong")]
        if self._behind_curtain is not None:
            return []
        says = [Say(latest_news(scene))]
        if self.session.bot_to_move and scene.table.turn is not None and not self.dealing:
            name = scene.names[scene.table.turn]
            says.append(Say(_("{name} is thinking.").format(name=name), "muted"))
        return says
