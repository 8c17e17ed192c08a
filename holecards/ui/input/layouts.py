"""What a US keyboard has on the key that types a character in another layout."""

import unicodedata
from functools import cache

from textual.keys import key_to_character

from holecards.ui.textual_internals import key_for_character

_LETTERS = "qwertyuiop asdfghjkl zxcvbnm"
_DIGITS = "123456789"

# A dot keeps the place of a key that types nothing new. Where two layouts differ, the first wins.
_LAYOUTS = {
    "Russian": (_LETTERS, "йцукенгшщз фывапролд ячсмить"),
    "Ukrainian and Belarusian": (_LETTERS, "........ў. .і....... ......."),
    "Greek": (_LETTERS, ".ςερτυθιοπ ασδφγηξκλ ζχψωβνμ"),
    "Hebrew": (_LETTERS, "..קראטוןםפ שדגכעיחלך זסבהנמצ"),
    "Arabic": (_LETTERS, "ضصثقفغعهخح شسيبلاتنم ئءؤرﻻىة"),
    "Persian": (_LETTERS, ".......... ..ی...... ظطزرذدپ"),
    "Georgian": (_LETTERS, "ქწერტყუიოპ ასდფგჰჯკლ ზხცვბნმ"),
    "Hindi": (_LETTERS, "ौैाीूबहगदज ोे्िुपरकत ॆंमनवलस"),
    "Thai": (_LETTERS, "ๆไำพะัีรนย ฟหกดเ้่าส ผปแอิืท"),
    "Korean": (_LETTERS, "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔ ㅁㄴㅇㄹㅎㅗㅓㅏㅣ ㅋㅌㅊㅍㅠㅜㅡ"),
    "Japanese kana": (_LETTERS, "たていすかんなにらせ ちとしはきくまのり つさそひこみも"),
    "French": (_DIGITS, "&é\"'(-è_ç"),
    "Belgian": (_DIGITS, ".....§.!."),
    "Czech": (_DIGITS, "+ěščřžýáí"),
    "Slovak": (_DIGITS, ".ľ..ť...."),
    "Arabic and Persian marks": ("?", "؟"),
}


def key_beneath(key: str) -> str | None:
    """The US key in that key's place, or the plain form of a wide character or a digit."""
    if key in _keys_beneath():
        return _keys_beneath()[key]
    character = key_to_character(key) or ""
    if len(character) != 1 or character.isascii():
        return None
    plain = unicodedata.normalize("NFKC", character)
    if character.isdecimal():
        return str(int(character))
    return key_for_character(plain) if unicodedata.east_asian_width(character) == "F" else None


@cache
def _keys_beneath() -> dict[str, str]:
    return {
        key_for_character(theirs): key_for_character(ours)
        for us_keys, layout in reversed(_LAYOUTS.values())
        for ours, theirs in zip(us_keys, layout, strict=True)
        if theirs not in ". "
    }
