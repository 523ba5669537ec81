import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from p2pdomino.wire.text import clean, seat_name, signed_chat

tricky = st.text(st.characters() | st.sampled_from(" \x1b\r\n\u200d\u202ee\u0301\u0323\udcff\u3164"))


@pytest.mark.parametrize("text", ["<3 & {0}", "Zoë", "مرحبا", "می\u200cخواهم", "多米诺", "👩\u200d👧"])
def test_peoples_own_writing_survives(text):
    assert clean(text, 20) == text


def test_escapes_bells_newlines_and_direction_overrides_do_not():
    assert clean("a\x1b[2J\x07b\r\nc\u202ed\x9b\udcff", 20) == "a[2Jb cd"


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(tricky, st.integers(1, 30))
def test_cleaning_twice_changes_nothing_so_a_signed_line_is_recorded_as_signed(text, length):
    once = clean(text, length)
    assert clean(once, length) == once
    assert len(once) <= length
    assert not {"Cc", "Cs", "Zl", "Zp"} & set(map(unicodedata.category, once))


def test_names_can_always_be_told_apart():
    names = []
    for wanted in ["Ann", "Ann", "ann", "\u0410nn", "A\u200dnn", "x" * 500, "x" * 500, "", "\u3164", "you"]:
        names.append(seat_name(wanted, names))
    assert names == [
        *("Ann", "Ann 2", "ann 3", "\u0410nn 4", "A\u200dnn 5"),
        *("x" * 20, "x" * 18 + " 2", "Player", "Player 2", "you 2"),
    ]


SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.mark.parametrize(
    ("name", "signed"),
    [
        ("അവന്\u200d", "അവന്"),
        ("မြွှေား", "မြွှေ"),
        ("ᠬᠠᠷ\u180eᠠ", "ᠬᠠᠷᠠ"),
        (SCOTLAND, "\U0001f3f4"),
        ("किताब 👨\u200d👩\u200d👧", "किताब 👨\u200d👩\u200d👧"),
    ],
)
def test_a_name_keeps_its_spelling_while_chat_is_signed_as_the_protocol_says(name, signed):
    assert (clean(name, 20), signed_chat(name)) == (name, signed)
