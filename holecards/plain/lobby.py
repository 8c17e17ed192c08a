"""The main menu."""

from functools import partial

from holecards.match.lineups import LineupKind, lineup_for, own_name, seats_to_deal
from holecards.match.tables import Resumption, new_header, new_match, tutorial
from holecards.plain import archive, career, telling
from holecards.plain.console import quit_game
from holecards.plain.host import Host, check_seats
from holecards.plain.menu import MenuEntry, run_menu
from holecards.plain.settings import edit_settings
from holecards.plain.table_editor import edit_table
from holecards.storage.index.archive import latest_unfinished
from holecards.words.i18n import _, pgettext


def lobby(host: Host) -> None:
    run_menu(host.console, _title, partial(_entries, host), commands=list)


def _title() -> str:
    return _("Hole Cards, main menu. Type a number.")


def _entries(host: Host) -> list[MenuEntry]:
    say = host.console.say
    return [
        *_continue(host),
        MenuEntry(_("Play the bots"), partial(_deal, host, "bots"), "play"),
        MenuEntry(_("Watch bots"), partial(_deal, host, "watch"), "watch"),
        MenuEntry(_("Learn to play"), partial(_learn, host), "learn tutorial"),
        MenuEntry(_("The ladder"), partial(career.climb, host), "ladder"),
        MenuEntry(_("Daily deal"), partial(career.daily, host), "daily"),
        MenuEntry(_("Puzzles"), partial(career.puzzles, host), "puzzles"),
        MenuEntry(_("Opponents and house rules"), partial(edit_table, host), "table"),
        MenuEntry(_("Past matches"), partial(archive.past_matches, host), "matches replay"),
        MenuEntry(_("Statistics"), partial(archive.tell_statistics, host), "statistics stats"),
        MenuEntry(_("Rules"), lambda: say(*telling.rules()), f"rules {pgettext('typed', 'rules')}"),
        MenuEntry(_("Settings"), partial(edit_settings, host), "settings"),
        MenuEntry(_("Quit"), quit_game),
    ]


def _continue(host: Host) -> list[MenuEntry]:
    match = latest_unfinished(skipped=host.say_once)
    if match is None:
        return []
    label = f"{_('Continue')}: {archive.standing(match)}"
    return [MenuEntry(label, lambda: host.open(Resumption(match.path)), "continue resume")]


def _deal(host: Host, kind: LineupKind) -> None:
    lineup = lineup_for(kind, host.settings)
    check_seats(lineup.seats)
    host.open(new_match(new_header(seats_to_deal(lineup), lineup.rules)))


def _learn(host: Host) -> None:
    host.open(tutorial(own_name(host.settings)))
