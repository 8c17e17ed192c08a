"""What the table says to the people at it, the most needed sentence first."""

from holecards.game.events import PublicEvent
from holecards.match.callouts import callout, remark
from holecards.match.flow import Flow, Wait
from holecards.match.turn import Turn
from holecards.ui.widgets.prompt import Say
from holecards.words import advice
from holecards.words.advice import KeyNames
from holecards.words.cards import card_label
from holecards.words.events import event_sentence
from holecards.words.house_rules import switches_on
from holecards.words.i18n import _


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
