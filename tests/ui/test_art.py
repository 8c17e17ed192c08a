import re
import string

import pytest

from holecards.bots.cast import LEVEL_FACES
from holecards.bots.rungs import RUNGS
from holecards.ui.art.sprites import TINT, Sprite, largest, lettering, parse
from holecards.words.faces import FACES

PORTRAITS = (*(rung.name for rung in RUNGS), *LEVEL_FACES.values(), "robot", *FACES)
FAMILIES = [
    ("CDHS", [(5, 6), (7, 8), (11, 12), (15, 16)]),
    ("JQK", [(9, 12), (13, 16), (19, 24)]),
    (PORTRAITS, [(6, 6), (10, 10), (14, 14)]),
    (["trophy"], [(12, 12), (20, 20)]),
    (["lock"], [(8, 8), (14, 14)]),
]
LETTERS = string.ascii_uppercase + string.digits + "ÄÖÜÀÈÉÌÒÙ !?'-."


def pixels(sprite):
    return {pixel for row in sprite.rows for pixel in row}


@pytest.mark.parametrize(("names", "sizes"), FAMILIES)
def test_every_name_has_a_drawing_of_its_own_in_each_size(names, sizes):
    for size in sizes:
        drawings = {largest(name, *size) for name in names}
        assert len(drawings) == len(names)
        assert {(each.width, each.height) for each in drawings} == {size}


@pytest.mark.parametrize(("names", "sizes"), FAMILIES[:3])
def test_cards_and_portraits_wear_the_tint(names, sizes):
    assert all(TINT in pixels(largest(name, *size)) for name in names for size in sizes)


def test_the_largest_drawing_fits_both_ways():
    assert largest("H", 99, 11).width == 7
    assert largest("H", 10, 99).width == 7
    assert largest("H", 4, 99) is None
    assert largest("nobody", 99, 99) is None


def test_every_letter_is_six_high_and_unlike_the_others():
    glyphs = {lettering(letter) for letter in LETTERS}
    assert len(glyphs) == len(LETTERS)
    assert {glyph.height for glyph in glyphs} == {6}
    assert set().union(*map(pixels, glyphs)) == {None, TINT}


def test_lettering_is_in_capitals_one_pixel_apart():
    pairs = zip(lettering("Ö").rows, lettering("K").rows, strict=True)
    assert lettering("ök").rows == tuple((*left, None, *right) for left, right in pairs)


@pytest.mark.parametrize("text", ["", "李 wins", "a\nb"])
def test_text_that_the_font_cannot_draw_has_no_lettering(text):
    assert lettering(text) is None


def test_scaling_repeats_each_pixel_both_ways():
    assert Sprite(((TINT, None),)).scaled(2).rows == ((TINT, TINT, None, None),) * 2


def test_drawings_stand_side_by_side_under_their_names():
    text = "; [not a name]\nr = #ff0000 red\n[dot]\nr.  #\n.r\n\n; two names\n[a b]\n#  r\n"
    red = "#ff0000"
    assert parse(text, "dots.txt") == {
        "dot": [Sprite(((red, None), (None, red))), Sprite(((TINT,),))],
        "a": [Sprite(((TINT,),))],
        "b": [Sprite(((red,),))],
    }


@pytest.mark.parametrize(
    ("grid", "fault"),
    [
        ("#  ##\n#  #", "drawing 2 of dot: row 2 is 1 wide, not 2"),
        ("#x", "drawing 1 of dot: row 1 has the unknown colour 'x'"),
    ],
)
def test_a_faulty_drawing_is_named_with_its_file(grid, fault):
    with pytest.raises(ValueError, match=re.escape(f"dots.txt, {fault}")):
        parse(f"[dot]\n{grid}\n", "dots.txt")
