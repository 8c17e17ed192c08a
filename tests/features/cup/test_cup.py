"""The cup, from its records alone: the draw, the picks, the honours, and what may befall a file."""

import json
import shutil
from collections import Counter
from itertools import combinations

import pytest

from holecards.app.match_kinds import kind_of
from holecards.base.errors import UserError
from holecards.bots.rungs import RUNGS
from holecards.features.cup.bracket import Pairing, cups_in, gap_notices, unfinished_cup
from holecards.features.cup.draw import begin_cup, drawn, unfinished_or_new
from holecards.features.cup.honours import (
    Honours,
    champion_sentences,
    roll_of_honour,
    talking_point,
)
from holecards.features.cup.picks import (
    best_picker_sentence,
    payout,
    pickers_of,
    picks_on,
    stated_chance,
    takes_picks,
)
from holecards.features.cup.sitting import CupSitting, make_pick, skip_to_result
from holecards.features.history.past_matches import deletion_of
from holecards.features.rating.rating import is_rated
from holecards.features.statistics.statistics import statistics
from holecards.frontend.destinations import ShowCup
from holecards.match.continuing import match_to_continue
from holecards.match.modes import Aid
from holecards.match.players import VacantSeatError, parse_seats
from holecards.match.setting_up import Resumption, check_not_outdated
from holecards.storage.index.archive import delete_match, list_matches
from holecards.storage.index.database import index_path
from holecards.storage.records.record import read_record
from tests.cups import PEOPLE, all_cups, picked_by, play, quick_cup, read, results, saved_cup
from tests.features.ladder.climbing import beat
from tests.matches import let_bot_move, people_with, seats


def names(players):
    return {player.name for player in players}


def resumption(shown, pairing):
    return CupSitting(shown).open_match(pairing).resumption


def lines_of(pairing):
    return [json.loads(line) for line in pairing.record.path.read_text("utf-8").splitlines()]


# The draw.


@pytest.mark.parametrize(
    "players",
    ["Ann", "Ilse,bot:rung8", "otto,bot:rung3,bot:rung3,bot:easy", "A,B,C,D,E,F,G,H"],
)
def test_characters_fill_the_draw_and_no_name_comes_twice(players):
    guests = parse_seats(players.split(","))
    for seed in range(20):
        eight = drawn(guests, seed)
        characters = set(eight) - set(guests)
        assert set(guests) <= set(eight)
        assert len({player.name.lower() for player in eight}) == 8
        assert {each.bot for each in characters}.isdisjoint(guest.bot for guest in guests)


def test_the_draw_is_by_lot():
    places = Counter(
        (place, player.name) for seed in range(800) for place, player in enumerate(drawn([], seed))
    )
    assert len(places) == 64
    assert 65 < min(places.values()) <= max(places.values()) < 135


def test_the_same_seed_gives_the_same_cup_under_another_id():
    first, second = (play(quick_cup(seed=3)) for _ in range(2))
    assert results(first) == results(second)
    assert first.draw.id != second.draw.id
    assert len({lines_of(pairing)[0]["seed"] for pairing in first.pairings}) == 7


def test_the_records_are_spelled_as_the_manual_says():
    cup = play(quick_cup(), Ann=1)
    headers = [lines_of(pairing)[0] for pairing in cup.pairings]
    queue = [player.model_dump() for player in cup.entrants]
    for number, (header, pairing) in enumerate(zip(headers, cup.pairings, strict=True), start=1):
        assert header["cup"] == {
            "id": cup.draw.id,
            "seed": 7,
            "match": number,
            "entrants": queue[:8],
        }
        assert header["seats"] == queue[2 * number - 2 : 2 * number]
        assert header["rules"]["target"] == (25 if number == 7 else 15)
        assert lines_of(pairing)[1] == {"type": "note", "kind": "pick", "name": "Ann", "seat": 1}
        queue.append(header["seats"][read_record(pairing.record.path).timeline.state.winner])
    assert cup.champion.model_dump() == queue[-1]


# Picks.


@pytest.mark.parametrize(
    ("chance", "points"), [(74, 3), (26, 7), (50, 5), (75, 3), (96, 1), (4, 10)]
)
def test_a_pick_pays_ten_times_the_chance_against_it(chance, points):
    assert payout(chance) == points


def chances(players, number=1):
    pairing = Pairing(number, seats(players), None, None, False, seats(players))
    return [stated_chance(pairing, player) for player in pairing.players]


def test_the_stated_chances_stay_since_past_points_rest_on_them():
    assert chances("Remo:rung7 Otto:rung2") == [72, 28]
    assert chances("Otto:rung2 Remo:rung7", number=7) == [22, 78]
    assert chances("Bibi:easy Felix:normal") == [22, 78]


@pytest.mark.parametrize("players", ["Ilse:rung8 Mine:mine.py:Mine", "A:shedder B:random"])
def test_a_bot_of_unknown_strength_gets_even_odds(players):
    assert chances(players) == [50, 50]


def test_the_points_are_those_of_the_right_picks():
    cup = play(quick_cup(), Ann=0, Dad=1)
    won = {"Ann": [], "Dad": []}
    for pairing in cup.pairings:
        name = "Ann" if pairing.record.winner == 0 else "Dad"
        won[name].append(payout(stated_chance(pairing, pairing.winner)))
    best, other = pickers_of([cup], PEOPLE)
    for picker in (best, other):
        assert picker[1:] == (sum(won[picker.name]), len(won[picker.name]), 7)
    assert best.points > other.points
    assert f"Best picker: {best.name}" in best_picker_sentence(cup, PEOPLE)


def test_pickers_are_asked_in_the_same_order_whoever_leads():
    for side in (0, 1):
        shown = quick_cup()
        cup = play(shown, 1, Ann=side, Dad=1 - side)
        present = CupSitting(shown).pickers_present(cup, PEOPLE)
        assert [person.name for person in present] == ["Ann", "Dad"]


def test_a_person_has_one_pick_under_any_of_their_names():
    shown = quick_cup()
    pairing = read(shown).upcoming
    for name, side in (("Annie", 0), ("ANN", 1)):
        make_pick(pairing, name, pairing.players[side])
    people, sitting = people_with(name="Ann", aliases={"annie": "Ann"}), CupSitting(shown)
    cup = sitting.read(people).cup
    [pick] = picks_on(cup.upcoming, people).values()
    assert (pick.name, pick.side) == ("Ann", pairing.players[0])
    assert sitting.yet_to_pick(cup, people) == []


def test_no_pick_is_taken_once_another_copy_of_the_game_has_begun_the_match():
    shown = quick_cup()
    pairing = read(shown).upcoming
    seat = resumption(shown, pairing).seat()
    with pytest.raises(UserError, match="another copy"):
        make_pick(pairing, "Ann", pairing.players[0])
    seat.proceed()
    let_bot_move(seat)
    seat.leave()
    with pytest.raises(UserError, match="too late"):
        make_pick(pairing, "Ann", pairing.players[0])
    assert b"pick" not in pairing.record.path.read_bytes()


def introduced(shown):
    sitting = CupSitting(shown)
    now = sitting.read(PEOPLE)
    return sitting.contenders(now, now.cup.upcoming)


def test_a_side_is_introduced_with_its_form():
    shown = quick_cup()
    assert [side.form for side in introduced(shown)] == ["New to the cup."] * 2
    first = play(shown, 4).pairings[0]
    upper, lower = introduced(shown)
    assert upper.form.startswith(f"Has beaten {first.loser.name}")
    assert upper.about != lower.about
    assert upper.chance + lower.chance == 100


def test_a_habit_is_told_only_once_the_ladder_has_told_everyone_who_picks():
    seed = next(seed for seed in range(99) if drawn([], seed)[0].name == "Lena")
    shown = begin_cup(seed=seed)

    def habits(*pickers):
        return [side.habit for side in introduced(picked_by(*pickers, shown=shown))]

    assert habits("Ann") == ["", ""]
    beat(1)
    assert habits("Ann") == [RUNGS[0].habit, ""]
    assert habits("Ann", "Dad") == ["", ""]


# Kills, and faults of files.


def test_a_kill_at_any_moment_loses_nothing(home):
    """Each record is cut where a kill could leave it, with the later ones not yet written."""
    whole = play(quick_cup(), Ann=0)
    files = [(each.record.path, each.record.path.read_bytes()) for each in whole.pairings]
    for number in (1, 4, 5, 7):
        path, data = files[number - 1]
        header, pick, move = (len(line) for line in data.splitlines(keepends=True)[:3])
        for size in (header, header + 9, header + pick, header + pick + move, -4, len(data)):
            shutil.rmtree(home)
            path.parent.mkdir(parents=True)
            for earlier, content in [*files[: number - 1], (path, data[:size])]:
                earlier.write_bytes(content)
            [cup] = all_cups()
            assert not gap_notices(cup)
            assert cup.draw == whole.draw
            if not cup.champion:
                shown = unfinished_or_new()
                cup = read(shown)
                may_pick = size in (header, header + 9, len(data))
                asked = names(CupSitting(shown).yet_to_pick(cup, PEOPLE))
                assert asked == ({"Ann"} if may_pick else set())
                cup = play(shown, 1, **{"Ann": 0} if may_pick else {})
            assert results(cup)[:number] == results(whole)[:number]
            assert [each.record.picks for each in cup.pairings[:number]] == [(("Ann", 0),)] * number


def test_neither_the_index_nor_a_copy_changes_the_honours(home):
    cup = read(saved_cup(7))
    before = roll_of_honour(Honours(all_cups(), PEOPLE))
    index_path().unlink()
    for pairing in cup.pairings:
        path = pairing.record.path
        shutil.copy(path, path.with_name(f"copy {pairing.number}.jsonl"))
        early = path.with_name(f"early {pairing.number}.jsonl")
        early.write_bytes(path.read_bytes().splitlines(keepends=True)[0])
    assert roll_of_honour(Honours(all_cups(), PEOPLE)) == before
    with pytest.raises(UserError, match="earlier copy"):
        check_not_outdated(read_record(early))


SPOILERS = {
    "deleted": lambda path: path.unlink(),
    "a bad line": lambda path: path.write_bytes(path.read_bytes() + b"oops\n{}\n"),
    "garbage": lambda path: path.write_bytes(b"\xff garbage\n"),
}


@pytest.mark.parametrize("spoil", SPOILERS.values(), ids=SPOILERS)
@pytest.mark.parametrize("number", [1, 5])
def test_a_match_that_is_lost_is_said_so_and_played_again_without_picks(spoil, number):
    other = read(saved_cup(7))
    shown = quick_cup()
    before = play(shown, number, Ann=0)
    spoil(before.pairings[number - 1].record.path)
    cup = read(unfinished_or_new())
    assert (cup.draw, cup.upcoming.number) == (before.draw, number)
    assert "played again, without picks" in gap_notices(cup)[0]
    assert not takes_picks(cup.upcoming)
    assert results(play(shown, 1)) == results(before)
    assert other in all_cups()


def test_a_damaged_final_is_not_open_to_picks():
    shown = quick_cup()
    SPOILERS["a bad line"](play(shown).pairings[-1].record.path)
    cup = read(shown)
    assert "the final" in gap_notices(cup)[0]
    assert not takes_picks(cup.upcoming)


def test_a_cup_whose_only_record_is_damaged_is_not_drawn_again():
    shown = quick_cup()
    SPOILERS["a bad line"](read(shown).upcoming.record.path)
    assert unfinished_or_new().draw == shown.draw


def test_the_final_alone_keeps_the_champion_whichever_others_are_deleted(home):
    whole = read(saved_cup(7))
    archive = list_matches()
    for count in range(1, 7):
        for gone in combinations(range(1, 7), count):
            kept = tuple(match for match in archive.watched if match.cup.match not in gone)
            [cup] = cups_in(archive._replace(watched=kept))
            assert (cup.champion, cup.upcoming) == (whole.champion, None)
            assert len(gap_notices(cup)) == count
            for pairing, true in zip(cup.pairings, whole.pairings, strict=True):
                assert pairing.winner in (true.winner, None)
            honours = Honours([cup], PEOPLE)
            assert "missing or damaged" in roll_of_honour(honours)[-1].rows[0][1]
            assert champion_sentences(cup, honours)[0] == f"{whole.champion.name} wins the cup!"


def test_deleting_a_match_never_gives_a_second_try():
    shown = quick_cup()
    cup = play(shown, 4)
    settled, open_again = cup.pairings[0].record, cup.pairings[3].record
    question, files = deletion_of(settled, list_matches(), PEOPLE, kind_of)
    assert "will have a gap" in question
    assert files == [settled.path]
    question, files = deletion_of(open_again, list_matches(), PEOPLE, kind_of)
    assert "Delete all 5 matches" in question
    delete_match(*files)
    assert all_cups() == []
    with pytest.raises(UserError, match="No record of this cup"):
        read(shown)


def test_a_cup_is_not_drawn_where_it_cannot_be_saved(home):
    home.mkdir()
    (home / "matches").touch()
    with pytest.raises(UserError, match="not being saved"):
        quick_cup()


def test_an_older_unfinished_cup_goes_on_after_a_newer_one_is_over():
    older = quick_cup(seed=1)
    play(quick_cup(seed=2))
    assert unfinished_cup(all_cups()).draw == older.draw


# People and plug-ins.


def test_a_persons_match_is_unaided_and_unrated_but_in_continue_and_the_statistics():
    shown = quick_cup(people="Ann")
    while (cup := read(shown)).upcoming.is_of_bots:
        assert match_to_continue(list_matches(), PEOPLE) == (None, None)
        play(shown, 1)
    assert not takes_picks(cup.upcoming)
    path = match_to_continue(list_matches(), PEOPLE).match.path
    header, seat = read_record(path).header, Resumption(path).seat()
    seat.leave()
    assert seat.mode.aids.isdisjoint({Aid.HINT, Aid.UNDO})
    assert kind_of(header).present(header, seat).after(None).destination.draw == shown.draw
    play(shown, 1)
    archive = list_matches()
    assert statistics(archive, PEOPLE)[0].clean.matches == 1
    assert not any(map(is_rated, archive.played))


def test_a_record_never_loads_the_plug_in_that_it_names(tmp_path):
    plugin, mark = tmp_path / "mine.py", tmp_path / "was-loaded"
    plugin.write_text(
        f"open({str(mark)!r}, 'w').close()\n"
        "class Mine:\n"
        "    def __init__(self, rng): pass\n"
        "    def choose(self, view): return view.legal[0]\n"
    )
    guests = parse_seats([f"bot:{plugin}:Mine", *["bot:easy"] * 7])
    shown = begin_cup(guests, next(s for s in range(99) if guests[0] in drawn(guests, s)[:2]))
    pairing = read(shown).upcoming
    resumed = resumption(ShowCup(shown.draw), pairing)
    with pytest.raises(VacantSeatError):
        resumed.seat()
    resumed.close()
    assert not mark.exists()
    assert skip_to_result(resumption(shown, pairing).seat()) == []
    assert mark.exists()
    assert read(shown).pairings[0].winner


def test_a_seat_that_is_handed_over_keeps_its_place_in_the_cup():
    shown = quick_cup()
    pairing = read(shown).upcoming
    resumed = resumption(shown, pairing)
    for seat in (0, 1):
        resumed.hand_over(seat, "random")
    skip_to_result(resumed.seat())
    assert read(shown).pairings[0].winner in pairing.players


# The roll of honour.


def test_the_roll_of_honour_adds_up():
    cups = [play(quick_cup(seed), Ann=0) for seed in (1, 1, 2)][::-1]
    honours = Honours(cups, PEOPLE)
    titles, picks, pairs, past = roll_of_honour(honours)
    assert honours.holder == cups[0].champion
    assert (cups[1].champion.name, "2 cups") in titles.rows
    assert "of 21 right; best picker of 3 cups" in picks.rows[0][1]
    assert honours.wins.total() == 21
    assert {name for name, _record in pairs.rows} == names(cups[0].entrants)
    assert len(past.rows) == 3
    first = cups[1].pairings[0]
    assert talking_point(cups[1], Honours(cups[1:], PEOPLE), first) == (
        f"{first.winner.name} has won 2 of their 2 matches."
    )
    assert "Again! That makes 2 cups." in champion_sentences(cups[1], Honours(cups[1:], PEOPLE))[1]


def test_the_commentator_is_told_what_is_at_stake_and_who_has_picked():
    shown = saved_cup(1)
    cup = read(shown)
    make_pick(cup.upcoming, "Ann", cup.upcoming.players[0])
    resume = CupSitting(shown).open_match(cup.upcoming)
    table = resume.present(resume.resumption.header, resume.resumption.seat())
    table.seat.leave()
    waiting, (backer,) = cup.pairings[0].winner, table.backers(PEOPLE)
    assert table.stakes(PEOPLE) == f"The winner meets {waiting.name} in the semi-final."
    assert (backer.name, table.seat.mode.seats[backer.seat]) == ("Ann", cup.upcoming.players[0])
    assert backer.points > 0


def test_listed_matches_share_their_entrants_so_that_many_cups_take_little_memory():
    saved_cup(7)
    entrants = [player for match in list_matches().matches for player in match.cup.entrants]
    assert len(entrants) > len(set(map(id, entrants))) == 8
