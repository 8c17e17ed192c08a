"""What the terminal sends, and what the game takes it for."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual.events import Key, Paste

from holecards.ui.terminal import parser
from holecards.ui.terminal.splitter import Splitter


@pytest.fixture
def heard(monkeypatch):
    """Takes what each read gives, and between them the seconds of any silence."""

    def heard(*reads):
        now, messages, reader = 0, [], parser.InputParser()
        monkeypatch.setattr(parser, "monotonic", lambda: now)
        for read in (*reads, 9):
            if isinstance(read, str):
                messages += reader.feed(read.replace("ESC", "\x1b"))
            else:
                now += read
                messages += reader.tick()
        return list(map(name_of, messages))

    return heard


def name_of(message):
    if isinstance(message, Paste):
        return f"text {message.text}"
    return message.key if isinstance(message, Key) else type(message).__name__


KEYS = {
    "d": ["d", "ESC[100u", "ESC[100;;100u", "ESC[100;129;100u", "ESC[100;1:2;100u"],
    "D": ["D", "ESC[100;2;68u", "ESC[100;65;68u", "ESC[100;2u", "ESC[27;2;68~"],
    "enter": [
        *("\r", "ESC[13u", "ESC[13;129u", "ESC[57414;129u", "ESCOM", "\n"),
        *("ESC[13;2u", "ESC[13;5u", "ESC[57414;2u", "ESC[27;2;13~", "ESC[109;5u", "ESC[106;5u"),
    ],
    "backspace": [
        *("\x7f", "\x08", "ESC[127;2u", "ESC[127;5u", "ESC[104;5u", "ESC[27;5;104~"),
        *("ESC[27;2;127~", "ESC[27;2;8~", "ESC[104;6u", "ESC[1088::104;5u"),
    ],
    "tab": ["\t", "ESC[9u", "ESC[105;5u", "ESC[9;5u", "ESC[27;5;105~"],
    "space": [" ", "ESC[32;;32u", "ESC[32;2;32u"],
    "escape": ["ESC", "ESC[27u", "ESC[27;2u", "ESC[91;5u", "ESC[27;5;91~"],
    "left": ["ESC[D", "ESCOD", "ESC[1;129D", "ESC[57417u"],
    "home": ["ESC[H", "ESC[1~", "ESC[7~"],
    "f1": ["ESCOP", "ESC[P", "ESC[[A", "ESC[11~"],
    "shift+tab": ["ESC[Z", "ESC[9;2u"],
    "shift+delete": ["ESC[3;2~", "ESC[3$"],
    "plus": ["+", "ESC[57413;129;43u", "ESC[57413u", "ESCOk", "ESC[61;2;43u", "ESC[61:43;2u"],
    "minus": ["-", "ESC[57412;129;45u", "ESC[57412u"],
    "3": ["3", "ESC[57402;129;51u", "ESC[57402u", "ESC[34;2;51u"],
    "question_mark": ["?", "ESC[47;2;63u"],
    "at": ["ESC[113;7;64u", "ESC[108;3;64u"],  # AltGr+Q, and Option+L
    "л": ["л", "ESC[1083;;1083u", "ESC[1083::107;;1083u"],
    "森": ["森", "ESC[0;;26862u"],
    "alt+enter": ["ESC[13;3u"],
    "alt+d": ["ESC[100;3u", "ESC[100;3;100u"],
    "ctrl+c": ["\x03", "ESC[99;5u", "ESC[99;69u", "ESC[27;5;99~", "ESC[1089;5u", "ESC[968;5u"],
    "ctrl+q": ["\x11", "ESC[1081;5u", "ESC[1113::113;5u", "ESC[59::113;5u", "ESC[47::113;5u"],
    "ctrl+a": ["ESC[97::113;5u"],  # French has its A where the Q is
    "ctrl+s": ["ESC[1089::115;5u"],  # Serbian has its С elsewhere than Russian
    "ctrl+z": ["\x1a", "ESC[1103;5u", "ESC[122;6u", "ESC[27;6;90~"],
    "WideSigns": ["ESC[2;9R", "ESC[2;6R"],
    "MouseDown": ["ESC[<0;5;5M"],
    "MouseScrollUp": ["ESC[<64;5;5M"],
    "AppFocus": ["ESC[I"],
    "TerminalSupportsSynchronizedOutput": ["ESC[?2026;2$y"],
    "text 森田花子様": ["ESC[0;;26862:30000:33457:23376:27096u"],
    "text dky": ["ESC[0;;100:107:121u", "ESC[200~dkyESC[201~", "ESC[200~d\udcfckyESC[201~"],
}
NO_KEYS = [
    *("ESC]11;rgb:1d1d/1f1f/2121ESC\\", "ESC]52;c;ZGQ=\x07", "ESC]l\rdkyESC\\", "ESC_Gi=1;OKESC\\"),
    *("ESCP>|kitty(0.40) dESC\\", "ESC^dESC\\", "ESCXdESC\\", "ESC(D", "ESCNd", "ESCO5D"),
    *(
        "ESC[?64;1;2c",
        "ESC[12;40R",
        "ESC[2;5R",
        "ESC[?1u",
        "ESC[8;24;80t",
        "ESC[48;0;0;0;0t",
        "ESC[201~",
    ),
    *("ESC[M dd", "ESC[32;5;5M", "ESC[<128;5;5M", "ESC[<0;-5;5M", "ESC[<0;;M", "ESC[2;5R"),
    *("ESC\r", "ESCd", "ESC ", "ESC[100;1:3;100u", "ESC[57441;2u", "ESC[57358u"),
    *("ESC[100~", "ESC[100A", "ESC[2;1;100A", "ESC[9999999u", "ESC[55296u", "ESC[0;;27u"),
    *("\udcfc", "\x80", "ESC[" + "1" * 5000 + "u", "ESC[1;\udcfc5D"),
]


def every_cut(sequence):
    sequence = sequence.replace("ESC", "\x1b")
    return [(sequence[:cut], sequence[cut:]) for cut in range(1, min(len(sequence), 50))]


@pytest.mark.parametrize("name", KEYS)
def test_a_key_is_the_same_by_any_name_and_however_it_is_cut(heard, name):
    for sequence in KEYS[name]:
        assert heard(sequence) == [name], sequence
        for start, rest in every_cut(sequence):
            assert heard(start, 0.05, rest) == [name], (start, rest)


@pytest.mark.parametrize("sequence", NO_KEYS, ids=lambda sequence: ascii(sequence[:20]))
def test_what_is_no_key_press_is_ignored_whole_cut_or_cut_off(heard, sequence):
    assert heard(sequence, 0.2 if sequence != "ESC " else 2, "k") == ["k"]
    for start, rest in every_cut(sequence):
        assert heard(start, 0.05, rest) == [], (start, rest)
        if len(start) > 1:
            assert heard(start, 0.9, rest) == [], (start, rest)
            assert heard(start, 1.1, "k") == ["k"], start


@pytest.mark.parametrize("sequence", ["\x9b5D", "\udc9b5D", "\udc9d11;rgb:1d/1f/21\udc9c"])
def test_the_one_byte_forms_begin_a_sequence_too(heard, sequence):
    assert heard(sequence + "k") in (["k"], ["ctrl+left", "k"])
    assert heard(sequence[0], "k")[-1] == "k"


def test_the_letters_of_a_sequence_that_comes_late_after_its_escape_are_no_keys(heard):
    assert heard("ESC", 0.5, "[D") == ["escape", "left"]
    assert heard("ESC", 0.5, "]11;rgb:1d1d/1f1f/2121\x07") == ["escape"]
    assert heard("ESC", 0.5, "d") == ["escape", "d"]
    assert heard("ESCESC") == ["escape", "escape"]


@pytest.mark.parametrize("start", ["ESC", "ESC[1;", "ESC[M", "ESCO", "ESC]11;", "ESC[200~d"])
@pytest.mark.parametrize("key", ["\x03", "ESC[99;5u"])
def test_a_quit_key_breaks_off_any_sequence(heard, start, key):
    assert heard(start, key) == ["ctrl+c"]


def test_a_paste_holds_no_keys_however_long_it_is_and_whether_or_not_it_ends(heard):
    assert heard("ESC[200~d\r\x03ESC[DESC[201~k") == ["text d\r\x03\x1b[D", "k"]
    assert heard("ESC[200~d", 2, "k") == ["text d", "k"]
    paste, key = heard("ESC[200~", *["d" * 4096] * 500, "ESC[20", "1~k")
    assert (paste[:8], key) == ("text ddd", "k")
    assert len(paste) < 5000


@given(st.lists(st.text("\x1b\x1b[[]OMP\\0123;:~$uD \r\x07é", max_size=8), max_size=8))
def test_cutting_loses_nothing_and_changes_nothing(reads):
    def pieces(reads):
        splitter = Splitter()
        return [piece for read in reads for piece in splitter.feed(read, 0)] + splitter.expire(9)

    assert pieces(reads) == pieces(["".join(reads)])
    assert "".join(pieces(reads)) == "".join(reads)
