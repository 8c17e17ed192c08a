from holecards.match.selection import Selection
from tests.positions import timeline_at


def selection(hand, pile, on=None, **rules):
    view = timeline_at(hand, "AC", pile=pile, **rules).seat_view(0)
    start = Selection.at_start(view)
    return start.at(view.hand.index(on)) if on else start


def test_the_cursor_starts_on_a_playable_card_and_spares_a_2():
    assert selection("2C 4S 9H", "7H").card == "9H"
    assert selection("2C 4S", "7H").card == "2C"


def test_a_card_that_fits_only_in_a_set_plays_the_smallest_one():
    chosen = selection("QC QD QS", "6C 6D 6H", on="QD")
    assert chosen.playable == {"QC", "QD", "QS"}
    assert (len(chosen.play.cards), chosen.play.cards[-1]) == (2, "QD")


def test_a_card_that_fits_alone_is_played_alone():
    assert selection("QC QD", "QH", on="QD").play.cards == ("QD",)


def test_s_marks_the_largest_set_then_each_smaller_then_none():
    chosen, sizes = selection("QC QD QS", "QH", on="QD"), []
    for _ in range(4):
        chosen = chosen.next_set()
        sizes.append(len(chosen.marks))
    assert sizes == [3, 2, 0, 3]


def test_a_wild_set_spends_as_few_2s_as_it_can():
    chosen = selection("2C QC QD", "QH", on="QD", wild_sets=True).next_set().next_set()
    assert chosen.play.cards == ("QC", "QD")


def test_the_cursors_card_lies_on_top_and_moving_never_marks():
    chosen = selection("QC QD QS", "QH", on="QS").toggled().at(1).at(0)
    assert (chosen.marks, chosen.play.cards) == ({"QS"}, ("QS", "QC"))
