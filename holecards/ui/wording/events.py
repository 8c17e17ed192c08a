"""What happened, in words."""

from collections.abc import Sequence
from typing import TypeAlias

from holecards.game.actions import Draw, Move, Play
from holecards.game.events import (
    Dealt,
    Drew,
    Knocked,
    MatchEnded,
    Passed,
    Played,
    PublicEvent,
    Reshuffled,
    RoundEnded,
)
from holecards.ui.scene import Scene
from holecards.words.cards import card_label, cards_label
from holecards.words.i18n import _, ngettext, pgettext

TurnTaken: TypeAlias = Played | Drew | Passed | Knocked


def event_sentence(event: PublicEvent, names: Sequence[str]) -> str:
    match event:
        case Dealt():
            return _("{card} is turned up. {name} opens.").format(
                card=card_label(event.top), name=names[event.opener]
            )
        case Played():
            return _("{name} played {cards}.").format(
                name=names[event.seat], cards=cards_label(event.cards)
            )
        case Drew():
            return _("{name} drew.").format(name=names[event.seat])
        case Passed():
            return _("{name} passed: no card to draw.").format(name=names[event.seat])
        case Knocked():
            return _("{name} knocked.").format(name=names[event.seat])
        case Reshuffled():
            return _("The pile became a new stock.")
        case RoundEnded():
            return _("{name} wins the round.").format(name=names[event.result.winner])
        case MatchEnded():
            return _("{name} wins the match!").format(name=names[event.winner])


def turn_captions(turn: TurnTaken) -> tuple[str, ...]:
    """A seat's latest move, for the seat's own box: the fullest wording first."""
    match turn:
        case Played():
            cards = cards_label(turn.cards)
            return pgettext("latest move", "played {cards}").format(cards=cards), cards
        case Drew():
            return (pgettext("latest move", "drew"),)
        case Passed():
            return (pgettext("latest move", "passed"),)
        case Knocked():
            return (pgettext("latest move", "knocked"),)


def move_label(move: Move) -> str:
    if isinstance(move, Play):
        return cards_label(move.cards)
    return _("draw") if isinstance(move, Draw) else _("knock")


def latest_turns(history: Sequence[PublicEvent]) -> dict[int, TurnTaken]:
    """Each seat's latest move, the oldest of them first."""
    latest: dict[int, TurnTaken] = {}
    for event in history:
        if isinstance(event, TurnTaken):
            latest.pop(event.seat, None)
            latest[event.seat] = event
    return latest


def visible_log(scene: Scene) -> Sequence[PublicEvent]:
    """A full log would do the counting that hidden counts leave to the players."""
    history = scene.table.history
    return list(latest_turns(history).values()) if scene.counts_hidden else history


def latest_news(scene: Scene) -> str:
    """The latest move, or the deal. How a round ended is for the reveal to tell."""
    news = next(e for e in reversed(scene.table.history) if isinstance(e, TurnTaken | Dealt))
    return event_sentence(news, scene.names)


def since_last_turn(scene: Scene, seat: int) -> str:
    turns = latest_turns(scene.table.history).values()
    return " ".join(event_sentence(turn, scene.names) for turn in turns if turn.seat != seat)


def card_count(count: int) -> str:
    return ngettext("{count} card", "{count} cards", count).format(count=count)


def card_counts(scene: Scene) -> str:
    """For when a panel lies over the seats."""
    if scene.counts_hidden:
        return ""
    counts = (f"{name} {n}" for name, n in zip(scene.names, scene.table.counts, strict=True))
    return _("Cards held: {counts}").format(counts=", ".join(counts))


def point_count(count: int) -> str:
    return ngettext("{count} pt", "{count} pts", count).format(count=count)


def round_title(round_number: int, target: int) -> str:
    if target == 1:
        return _("Classic: one round")
    return _("Round {round} · first to {target}").format(round=round_number, target=target)
