"""The table with people at it, in any mode. It shows the flow's phase, and answers it."""

from typing import ClassVar

from holecards.game.actions import Draw, Knock
from holecards.game.events import Dealt, Played
from holecards.match.flow import Flow, News, Wait
from holecards.match.lessons import lesson_title
from holecards.match.modes import Aid
from holecards.match.scene import Scene
from holecards.match.turn import Turn
from holecards.ui.input.keys import CARD_KEYS
from holecards.ui.input.offers import JOINED, Offer, Press
from holecards.ui.layout import Needs, is_compact
from holecards.ui.requests import ShowReveal
from holecards.ui.screens.coaching import Coaching
from holecards.ui.screens.host import Host, way_out
from holecards.ui.screens.table import TableScreen
from holecards.ui.timing import PACES
from holecards.ui.widgets.bars import Title
from holecards.ui.widgets.curtain import Curtain, Handover
from holecards.ui.widgets.hand import Holding
from holecards.ui.widgets.prompt import Say
from holecards.words import advice
from holecards.words.cards import card_label
from holecards.words.events import event_sentence
from holecards.words.i18n import _


class PlayScreen(TableScreen):
    SCOPES: ClassVar[tuple[str, ...]] = ("turn", "curtain", "reveal")

    def __init__(self, flow: Flow) -> None:
        self.coaching, self.curtain = Coaching(self, flow), Curtain("curtain")
        super().__init__(self.curtain, *self.coaching.panels)
        self.flow, self.host = flow, Host(self, flow)
        self.turn = Turn(flow) if flow.phase.wait is Wait.CHOICE else None
        flow.subscribe(self._hear)

    # The clock.

    def on_mount(self) -> None:
        if self.flow.phase.wait is Wait.DEAL:
            self.hand.move(self.app.motion(self.app.timing.deal))

    def schedule(self) -> None:
        flow, timing = self.flow, self.app.timing
        match flow.phase.wait if self.is_live else None:
            case Wait.DEAL:
                self.later(timing.deal, self.skip_animation)
            case Wait.BOT:
                self.host.let_bot_move(timing.bot_turn * PACES[self.app.settings.pace])
            case Wait.REVEAL:
                self.later(timing.last_move, self.asking(lambda: ShowReveal(flow)))

    def skip_animation(self) -> None:
        super().skip_animation()
        if self.flow.phase.wait is Wait.DEAL:
            self.flow.proceed()

    def release(self) -> None:
        self.host.close()

    def _hear(self, news: News) -> None:
        wait, app = self.flow.phase.wait, self.app
        for event in news:
            if isinstance(event, Played):
                self.pile.move(app.motion(app.timing.slide))
            elif isinstance(event, Dealt):
                self.hand.move(app.motion(app.timing.deal))
        self.turn = Turn(self.flow) if wait is Wait.CHOICE else None
        if wait in (Wait.CURTAIN, Wait.CHOICE):
            self.drop_earlier_keys()
        called_up = Wait.CURTAIN if len(self.flow.mode.people) > 1 else Wait.CHOICE
        if wait is called_up and app.settings.bell:
            app.bell()
        self.coaching.position_changed()
        self.reschedule()

    # Keys.

    def offers(self) -> list[Offer]:
        flow, turn = self.flow, self.turn
        if turn and turn.knocking:
            return [Offer("yes", turn.knock, _("knock")), Offer("no", turn.back_out, _("play on"))]
        offers = _turn_offers(turn) if turn else []
        if flow.phase.wait is Wait.CURTAIN:
            offers.append(Offer("show", flow.proceed, _("show my cards")))
        elif flow.phase.wait is Wait.PUT_AWAY:
            offers.append(Offer("play", flow.proceed, _("hide my cards")))
        offers += self.coaching.offers(turn)
        if Aid.UNDO in flow.aids:
            offers.append(Offer("undo", flow.undo, _("undo")))
        return [*offers, self.log_offer()]

    def way_back(self) -> Offer | None:
        if self.turn and self.turn.knocking:
            return Offer("back", self.turn.back_out)
        if self.coaching.open:
            return Offer("back", self.coaching.close)
        offer = way_out(self, self.flow)
        return offer._replace(label=None) if self.turn else offer

    def press_for(self, key: str) -> Press | None:
        if self.turn and key in CARD_KEYS[: len(self.turn.view.hand)]:
            return Press("point", (CARD_KEYS.index(key),))
        return super().press_for(key)

    # Drawing.

    def scene(self) -> Scene:
        return self.flow.scene()

    def heading(self) -> Title:
        title, flow = super().heading(), self.flow
        if self.turn:
            name = flow.mode.names[self.turn.view.seat]
            title = title._replace(left=_("Your turn, {name}").format(name=name), ink="accent")
        if flow.lesson:
            title = title._replace(right=lesson_title(flow.lesson))
        elif not flow.mode.recorded:
            title = title._replace(right=_("Practice, not recorded"))
        return self.host.heading(title)

    def draw(self) -> None:
        scene, turn, (wait, _holder, new_card) = self.scene(), self.turn, self.flow.phase
        # On a small screen a panel covers the prompt, so it gives way to what must be read.
        must_read = wait is Wait.PUT_AWAY or (turn and (turn.knocking or turn.refusal))
        panels = () if must_read and is_compact(self.app.size) else self.coaching.open
        bottom = "curtain" if wait is Wait.CURTAIN else "hand"
        needs = Needs(len(scene.seats), panels, 5 if self.flow.lesson else 3, bottom)
        self.draw_table(scene, needs, self._turn_says(turn) if turn else self._says(scene))
        self.hand.show(Holding(scene.hand, turn.selection if turn else None, new_card))
        if wait is Wait.CURTAIN and scene.turn is not None:
            moves = (move for seat, move in scene.latest.items() if seat != scene.turn)
            news = " ".join(event_sentence(move, scene.names) for move in moves)
            key = self.app.keymap.label("show")
            self.curtain.show(Handover(scene.names[scene.turn], news, key))
        self.coaching.draw(scene)

    def _says(self, scene: Scene) -> list[Say]:
        wait, _holder, new_card = self.flow.phase
        if wait is Wait.CURTAIN:
            return []
        if wait is Wait.PUT_AWAY and new_card:
            text = _("You drew {card}. Press {key} to hide your cards.")
            key = self.app.keymap.label("play")
            return [Say(text.format(card=card_label(new_card), key=key), "strong")]
        says = [Say(event_sentence(scene.news, scene.names))]
        if wait is Wait.BOT and scene.turn is not None:
            says.append(Say(_("{name} is thinking.").format(name=scene.names[scene.turn]), "muted"))
        return says

    def _turn_says(self, turn: Turn) -> list[Say]:
        keys, lesson = self.app.keymap.labels(), self.flow.lesson
        if turn.knocking:
            answers = _("Press {yes} to knock, or {no} to play on.").format_map(keys)
            return [Say(advice.knock_question(turn.view), "accent"), Say(answers)]
        refusal = [Say(turn.refusal(keys), "bad")] if turn.refusal else []
        if lesson:
            return [*refusal, Say(_(lesson.text).format_map(keys), "accent")]
        first = refusal or [Say(advice.next_step(turn.view, turn.selection.play, keys), "strong")]
        return [*first, Say(advice.situation(turn.view, self.flow.mode.names), "muted")]


def _turn_offers(turn: Turn) -> list[Offer]:
    selection = turn.selection
    has_set = selection.marks or selection.next_set().marks
    return [
        Offer("left", lambda: turn.point_at(selection.cursor - 1), JOINED),
        Offer("right", lambda: turn.point_at(selection.cursor + 1), _("move")),
        Offer("first", lambda: turn.point_at(0)),
        Offer("last", lambda: turn.point_at(-1)),
        Offer("point", turn.point_at),
        Offer("pick", turn.pick),
        Offer("play", turn.play, _("play") if selection.playable else None),
        Offer("mark", turn.mark),
        Offer("set", turn.mark_set, _("set") if has_set else None),
        Offer("draw", turn.draw, _("draw") if turn.may(Draw) else None),
        Offer("knock", turn.ask_to_knock, _("knock") if turn.may(Knock) else None),
    ]
