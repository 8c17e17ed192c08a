"""The table with people at it, in any mode. It shows the flow's phase, and answers it."""

from functools import partial
from typing import ClassVar

from holecards.game.actions import Draw, Knock
from holecards.game.events import Dealt, Drew, Played, PublicEvent
from holecards.match.callouts import callout, remark
from holecards.match.flow import Events, Flow, Wait
from holecards.match.grader import Grader
from holecards.match.lessons import lesson_title
from holecards.match.modes import After, Aid
from holecards.match.scene import Scene
from holecards.match.turn import Turn
from holecards.ui.input.keys import CARD_KEYS, JOINED, Offer, Press
from holecards.ui.requests import FlowEnded, ShowReveal
from holecards.ui.screens.match.coaching import Coaching
from holecards.ui.screens.match.table import Host, TableScreen, near_seat, way_out
from holecards.ui.sizes import is_compact
from holecards.ui.table.board import Panel, TableModel
from holecards.ui.table.hand import Holding, draw_curtain
from holecards.ui.table.panels import LOG_ROWS, draw_log
from holecards.ui.timing import PACES
from holecards.ui.widgets.bars import Title
from holecards.ui.widgets.prompt import Say
from holecards.words import advice
from holecards.words.advice import KeyNames
from holecards.words.cards import card_label
from holecards.words.events import event_sentence, first_to
from holecards.words.i18n import _
from holecards.words.rule_book import switches_on


class PlayScreen(TableScreen):
    SCOPES: ClassVar[tuple[str, ...]] = ("turn", "curtain", "reveal")

    def __init__(self, flow: Flow) -> None:
        super().__init__()
        self.flow, self.host, self.coaching = flow, Host(self, flow), Coaching(self, flow)
        self.turn = Turn(flow) if flow.phase.wait is Wait.CHOICE else None
        self._grader = Grader(flow)
        flow.subscribe(self._hear)

    # The clock.

    def on_mount(self) -> None:
        if self.flow.phase.wait is Wait.DEAL:
            self.show_motion()

    def schedule(self) -> None:
        flow, timing = self.flow, self.app.timing
        match flow.phase.wait if self.is_live else None:
            case Wait.DEAL:
                self.later(timing.deal, self.skip_animation)
            case Wait.BOT:
                self.host.let_bot_move(timing.bot_turn * PACES[self.app.settings.pace])
            case Wait.REVEAL:
                self.later(timing.last_move, self.asking(lambda: ShowReveal(flow)))
            case Wait.NOTHING if flow.chosen:
                self.app.request(FlowEnded(flow))

    def skip_animation(self) -> None:
        super().skip_animation()
        if self.flow.phase.wait is Wait.DEAL:
            self.flow.proceed()

    def release(self) -> None:
        self.host.close()
        self._grader.close()

    def _hear(self, news: Events) -> None:
        wait, app = self.flow.phase.wait, self.app
        if any(isinstance(event, Played | Drew | Dealt) for event in news):
            self.show_motion()
        else:
            self.board.settle()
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
        log = self.log_offer()
        return [*offers, log._replace(label=_("log")) if flow.mode.one_move else log]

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
        elif flow.mode.after is After.BACK or flow.mode.one_move:
            title = title._replace(right=_(flow.mode.caption))
        elif not flow.mode.recorded:
            title = title._replace(right=_("Practice, not recorded"))
        if flow.mode.one_move:
            title = title._replace(left=first_to(flow.timeline.state.rules.target), ink="strong")
        elif flow.mode.recorded and flow.mode.caption and not self.turn:
            title = title._replace(left=_(flow.mode.caption))
        return self.host.heading(title)

    def draw(self) -> None:
        flow, scene, turn, keys = self.flow, self.scene(), self.turn, self.app.keymap.labels()
        wait, holder, new_card = flow.phase
        seat = near_seat(flow)
        if wait is Wait.DEAL:  # a key would only hurry the cards, so it is nobody's turn yet
            scene = scene._replace(turn=None)
        face_down = 0 if holder is not None else scene.counts[seat] or 0
        holding = Holding(scene.hand, turn.selection if turn else None, new_card, face_down)
        spread = TableModel(
            scene, turn_says(flow, turn, keys) if turn else says(flow, keys), seat, holding
        )
        panel, comments = self.coaching.panel(scene, turn)
        must_read = wait is Wait.PUT_AWAY or bool(turn and (turn.knocking or turn.refusal))
        compact = is_compact(self.app.size)
        if wait is Wait.CURTAIN:
            curtain = partial(draw_curtain, seat, scene.names[seat], keys["show"])
            spread = spread._replace(curtain=curtain, holding=Holding(()))
        elif panel and not (must_read and compact):
            told = spread.says if must_read or not comments else [*comments, *spread.says]
            spread = spread._replace(panel=panel, says=told)
        elif flow.mode.one_move and not compact:
            spread = spread._replace(panel=Panel(partial(draw_log, scene), LOG_ROWS))
        if turn and not turn.knocking and not flow.lesson:
            spread = spread._replace(aside=[Say(advice.knock_preview(turn.view), "muted")])
        self.board.show(spread._replace(prompt_rows=5 if flow.lesson else 3))


def _turn_offers(turn: Turn) -> list[Offer]:
    selection = turn.selection
    has_set = selection.largest_set
    return [
        Offer("left", lambda: turn.point_at(selection.cursor - 1), JOINED),
        Offer("right", lambda: turn.point_at(selection.cursor + 1), _("move")),
        Offer("first", lambda: turn.point_at(0)),
        Offer("last", lambda: turn.point_at(-1)),
        Offer("point", turn.point_at),
        Offer("pick", turn.pick),
        Offer("play", turn.play_or_draw, _("play") if selection.playable else None),
        Offer("mark", turn.mark),
        Offer("set", turn.mark_set, _("set") if has_set else None),
        Offer("draw", turn.draw, _("draw") if turn.may(Draw) else None),
        Offer("knock", turn.ask_to_knock, _("knock") if turn.may(Knock) else None),
    ]


def says(flow: Flow, keys: KeyNames) -> list[Say]:
    """While nobody is choosing a move."""
    scene, (wait, _holder, new_card) = flow.scene(), flow.phase
    if wait is Wait.PUT_AWAY and new_card:
        text = _("You drew {card}. Press {key} to hide your cards.")
        return [Say(text.format(card=card_label(new_card), key=keys["play"]), "strong")]
    if wait is Wait.CURTAIN:
        moves: list[PublicEvent] = [
            move for seat, move in scene.latest.items() if seat != scene.turn
        ]
        return [Say(event_sentence(move, scene.names)) for move in moves[::-1] or [scene.news]]
    told = [Say(event_sentence(scene.news, scene.names))]
    if wait is Wait.BOT and scene.turn is not None:
        thinking = _("{name} is thinking.").format(name=scene.names[scene.turn])
        told += [Say(callout(scene), "accent"), Say(remark(flow) or thinking, "muted")]
    return told


def turn_says(flow: Flow, turn: Turn, keys: KeyNames) -> list[Say]:
    if turn.knocking:
        answers = _("Press {yes} to knock, or {no} to play on.").format_map(keys)
        return [Say(advice.knock_question(turn.view), "accent"), Say(answers)]
    refusal = [Say(turn.refusal(keys), "bad")] if turn.refusal else []
    if flow.lesson:
        return [*refusal, Say(_(flow.lesson.text).format_map(keys), "accent")]
    selection, largest = turn.selection, turn.selection.largest_set
    fits = advice.next_step(turn.view, selection.play, keys)
    if flow.mode.one_move and not selection.marks and selection.play in turn.view.legal:
        fits = ""  # in a puzzle, naming one card of several sounds like the answer
    if largest and not selection.marks and largest != selection.play:
        fits = f"{fits} {advice.set_that_fits(largest, keys)}".lstrip()
    situation = Say(advice.situation(turn.view, flow.mode.names), "muted")
    if flow.mode.one_move:
        task = _("Find the best move.")
        if switches_on(turn.view.rules):
            task += " " + _("Press {help} for its house rules.").format_map(keys)
        return [*refusal, Say(task, "accent"), situation, Say(fits)]
    news = [Say(callout(flow.scene()), "accent"), Say(remark(flow), "muted")]
    in_order = [situation, *news] if turn.view.knocker is not None else [*news, situation]
    return [*(refusal or [Say(fits, "strong")]), *in_order]
