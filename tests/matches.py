"""Running matches for tests, with no front end."""

from holecards.bots.levels import Style, StyledBot
from holecards.game.actions import Deal
from holecards.game.rules import Rules
from holecards.match import tables
from holecards.match.flow import Flow
from holecards.match.modes import Mode
from holecards.match.session import Session
from holecards.storage.files.places import settings_path
from holecards.storage.records.lines import Player
from holecards.storage.records.record import read_record


def seats(players):
    """Seats from text such as "Ann Mira:easy"."""
    return tuple(
        Player(name=name, bot=bot or None)
        for name, _, bot in (player.partition(":") for player in players.split())
    )


def new_match(players="Ann Mira:normal", seed=7, **rules):
    return tables.new_match(tables.new_header(seats(players), Rules(**rules), seed))


def match_at(timeline, players="Ann Mira:normal"):
    return Flow(Mode(seats(players)), Session(seats(players), timeline))


def saved(players="Ann Mira:normal", actions=(), **options):
    """The path of a record with these actions, whoever's they are."""
    flow = new_match(players, **options)
    for action in actions:
        flow.session.apply(action)
    flow.close()
    return flow.session.recorder.path


def public_cards(timeline, place=None):
    """Every card that has lain face up in the round so far."""
    cards = set(timeline.table_view(place).pile)
    for event in timeline.history(place):
        cards.update(getattr(event, "cards", ()), [event.top] if event.type == "dealt" else ())
    return cards


def records(home):
    return [read_record(path) for path in sorted(home.glob("matches/*.jsonl"))]


def finish(session, rng):
    """To the end of the match: the first seat plays like `normal`, with slips, the rest badly."""
    while (state := session.timeline.state).winner is None:
        if state.turn is None:
            session.apply(Deal())
        else:
            bot = StyledBot(Style(least_lead=3, slips=0.8) if state.turn else Style(slips=0.3), rng)
            session.apply(bot.choose(session.timeline.seat_view(state.turn)))


def write_settings(text):
    settings_path().parent.mkdir(parents=True, exist_ok=True)
    settings_path().write_text(text, encoding="utf-8")
