"""Tells whether a match is closed, that is finished or watched, without replaying it.

Scores follow from how many cards each seat holds, so counting is enough unless seats tie. No move
is checked: the answer holds if the record is sound, and one that is not cannot be continued anyway.

Counting is done on a shorthand. `-0QH` says that seat 0 played the queen of hearts, `+1` that
seat 1 drew, and `!0` that seat 0 knocked. `|` is a deal, `<2` an undo, and `=` a handover.
"""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from holecards.game.actions import Action
from holecards.game.cards import DECK, shuffled
from holecards.game.masks import mask_of
from holecards.game.rules import MAX_SEATS
from holecards.game.scoring import match_winner, round_points, round_winner
from holecards.storage.records.line_reader import meaning, moment, read_header
from holecards.storage.records.lines import Header
from holecards.storage.records.summary import identity_of, is_watched
from holecards.words.errors import UserError

LARGEST = 100_000  # bytes, since skimming cannot be cancelled

_SEAT_MARKS = [(f"+{seat}", f"-{seat}") for seat in range(MAX_SEATS)]
_BySeat: TypeAlias = tuple[int, ...]


class Skimmed(NamedTuple):
    identity: str
    closed: bool  # false if there is any doubt


class _Round(NamedTuple):
    counts: _BySeat
    knocker: int | None
    # The points, which differ only if seats tie.
    least: _BySeat
    most: _BySeat


def skim(data: bytes) -> Skimmed | None:
    """None if the record is large or unusual: then only a replay can tell."""
    if len(data) > LARGEST:
        return None
    try:
        first, *lines = filter(None, data.decode().split("\n"))
        header = _header(first)
        shorthand = "".join(map(_shorthand, lines))
        watched = is_watched(header.seats) and "=" not in shorthand
        if "<" in shorthand or "=" in shorthand:
            lines = _standing(lines)
            shorthand = "".join(map(_shorthand, lines))
        closed = watched or _is_won(header, shorthand.split("|"))
        return Skimmed(identity_of(header, _actions(lines)), closed)
    except (UserError, ValueError, LookupError, RecursionError):
        return None


def _header(line: str) -> Header:
    """Thousands of matches share a few tables, so all but the seed and the time is read once."""
    fields = json.loads(line) if line.startswith("{") else {}
    own = {"seed": fields.pop("seed"), "started": moment(fields.pop("started", None))}
    table = _table(json.dumps(fields))
    if type(own["seed"]) is not int or table.started:  # the latter is spelled another way
        raise ValueError(line)
    return table.model_copy(update=own)


@lru_cache(maxsize=256)
def _table(header: str) -> Header:
    return read_header(json.loads(header) | {"seed": 0})


@lru_cache(maxsize=2048)
def _shorthand(line: str) -> str:
    effect = meaning(line, MAX_SEATS)[0]
    if effect is None or effect.type == "hint":
        return ""
    if effect.type == "play":
        return "".join(f"-{effect.seat}{card}" for card in effect.cards)
    if effect.type == "draw":
        return f"+{effect.seat}"
    if effect.type == "knock":
        return f"!{effect.seat}"
    if effect.type == "undo":
        return f"<{effect.count}"
    return "|" if effect.type == "deal" else "="


def _standing(lines: list[str]) -> list[str]:
    standing: list[str] = []
    for line in lines:
        mark = _shorthand(line)
        if mark.startswith("<"):
            del standing[-int(mark[1:]) :]
        elif mark not in ("", "="):
            standing.append(line)
    return standing


def _actions(lines: list[str]) -> Iterator[Action]:
    for line in lines:
        effect = meaning(line, MAX_SEATS)[0]
        if effect and effect.type in ("play", "draw", "knock", "deal"):
            yield effect


def _is_won(header: Header, shorthands: list[str]) -> bool:
    marks, hand = _SEAT_MARKS[: len(header.seats)], header.rules.hand_size
    stock = len(DECK) - len(marks) * hand - 1
    rounds = []
    for moves in shorthands:
        if moves.count("+") > stock:
            return False  # after a reshuffle, a draw may find no card
        counts = tuple([hand + moves.count(drew) - moves.count(played) for drew, played in marks])
        rounds.append(_counted(counts, moves.partition("!")[2][:1]))
    if not _has_ended(header, rounds[-1], shorthands[-1]):
        return False
    # Settling a tie takes a shuffle, so it is left open unless it turns out to matter.
    while True:
        # The leader's worst case: each open tie gives them least, and the others most.
        scores = list(map(sum, zip(*[played.most for played in rounds], strict=True)))
        leader = scores.index(max(scores))
        ties = [
            (played.most[leader] - played.least[leader], index)
            for index, played in enumerate(rounds)
            if played.least != played.most
        ]
        scores[leader] -= sum([stake for stake, _index in ties])
        won = match_winner(scores, header.rules.target) == leader
        if won or not ties:
            return won
        _stake, index = max(ties)
        rounds[index] = _settled(header, index, shorthands[index], rounds[index])


@lru_cache(maxsize=4096)
def _counted(counts: _BySeat, knocked: str) -> _Round:
    knocker = int(knocked) if knocked else None
    tied = [seat for seat, count in enumerate(counts) if count == min(counts)]
    by_seat = list(zip(*(round_points(counts, winner, knocker) for winner in tied), strict=True))
    return _Round(counts, knocker, tuple(map(min, by_seat)), tuple(map(max, by_seat)))


def _has_ended(header: Header, played: _Round, moves: str) -> bool:
    if played.knocker is None or 0 in played.counts:
        return 0 in played.counts
    if not header.rules.last_lap:
        return True
    last_seat = int(re.findall(r"[-+!](\d)", moves)[-1])
    return (last_seat + 1) % len(played.counts) == played.knocker


def _settled(header: Header, index: int, moves: str, played: _Round) -> _Round:
    seats = len(header.seats)
    deck = shuffled(DECK, header.seed, index + 1, 0)
    dealt, opener = seats * header.rules.hand_size, header.opener + index
    hands = [mask_of(deck[(seat - opener) % seats : dealt : seats]) for seat in range(seats)]
    for seat, card in zip(re.findall(r"\+(\d)", moves), deck[dealt + 1 :], strict=False):
        hands[int(seat)] |= mask_of([card])
    gone = mask_of(re.findall(r"-\d(..)", moves))
    winner = round_winner([hand & ~gone for hand in hands], played.knocker)
    points = tuple(round_points(played.counts, winner, played.knocker))
    return played._replace(least=points, most=points)
