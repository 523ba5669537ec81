"""Bytes as a terminal sends them, through prompt_toolkit's parser, to a seat at a table."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from prompt_toolkit.input.ansi_escape_sequences import ANSI_SEQUENCES
from prompt_toolkit.input.vt100_parser import Vt100Parser

from p2pdomino.faces.terminal.keyboard import Click, whole_keys
from p2pdomino.wire import commands
from tests.faces.terminal.states import Seat, arranged, playing

ESC = "\x1b"


def keys_of(data):
    presses = []
    Vt100Parser(presses.append).feed_and_flush(data)
    return list(whole_keys(presses))


def at_a_turn():
    return Seat(playing(arranged("block", ["5-5 6-5 5-2 1-0", "5-4 2-2"], "5-5 5-4@L")))


def typing(seat, data):
    for key in keys_of(data):
        if key := seat.canvas().clicked(*key) if isinstance(key, Click) else key:
            seat.press(key)
    return seat


@pytest.mark.parametrize(
    ("data", "keys"),
    [
        (ESC, ["escape"]),
        (f"{ESC}OM{ESC}Oq{ESC}Om", ["enter", "1", "-"]),
        (f"{ESC}[M0++{ESC}[M$++{ESC}[<16;11;11M{ESC}[32;11;11M", [Click(10, 10)] * 4),
        (f"{ESC}[<35;5;5M{ESC}[<0;5;5m{ESC}[<2;5;5M{ESC}[MC++{ESC}[5M", []),
        (f"{ESC}[<64;5;5M{ESC}[Ma++", ["up", "down"]),
        (f"a{ESC}[I{ESC}[97;5u{ESC}[?1;2c{ESC}]11;rgb:0/0/0{ESC}\\b", ["a", "m-\\", "b"]),
        (f"{ESC}[200~a\r\n\x03b\n{ESC}[201~", ["a", " ", "b"]),
        (f"{ESC}\x03", ["c-c"]),
    ],
)
def test_a_sequence_is_one_key_or_none(data, keys):
    assert keys_of(data) == keys


@pytest.mark.parametrize(
    ("edit", "said"),
    [
        (f"{ESC}\x7f", "hi"),
        ("\x17you", "hi you"),
        (f"{ESC}bo", "hi othere"),
        (f"{ESC}[1;3Do", "hi othere"),
        (f"{ESC}{ESC}[Do", "hi othere"),
        (f"\x01{ESC}d", "there"),
        (f"\x01{ESC}f\x0b!", "hi!"),
        ("\x15oh \x19", "oh hi there"),
        ("\x7f" * 20 + "ok", "ok"),
        (f"{ESC}[99;9~{ESC}z{ESC}\r", "hi there"),
    ],
)
def test_correcting_a_chat_line_sends_it_and_plays_nothing(edit, said):
    assert typing(at_a_turn(), f"/hi there{edit}\r").given == [commands.Say(said)]


@pytest.mark.parametrize("typed", ["6x5", "6 × 5", "6х5", "6–5"])
def test_a_tile_can_be_written_with_a_times_sign_or_any_dash(typed):
    assert typing(at_a_turn(), f"{typed}\r").given == [commands.Play("5-6@R", 3)]


BYTES = st.binary(max_size=6).map(lambda data: data.decode("utf-8", "surrogateescape"))
STARTS = [ESC, f"{ESC}[", f"{ESC}O", f"{ESC}[M", f"{ESC}[<", f"{ESC}[<0;30;22M", "\x7f" * 9, "6-5", "\r", ";"]
BURSTS = st.lists(st.sampled_from(STARTS) | st.sampled_from(sorted(ANSI_SEQUENCES)) | BYTES).map("".join)
CLOSERS = ("\r", "\n", f"{ESC}OM", ";13~")


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.lists(BURSTS, max_size=4), BURSTS)
def test_nothing_typed_or_pasted_into_a_chat_line_makes_a_move(bursts, pasted):
    seat = at_a_turn().press("/")
    for burst in bursts:
        for closer in CLOSERS:
            burst = burst.replace(closer, "x")
        typing(seat, burst + "x" * burst.endswith(ESC)).wait(1)
    typing(seat, f"{ESC}[200~{pasted.replace('201~', '')}{ESC}[201~").wait(1)
    assert "Say:" in seat.text()
    assert seat.given == []
    assert set(map(type, seat.press("enter").given)) <= {commands.Say}


def test_lines_pasted_by_a_terminal_that_does_not_bracket_them_are_all_chat():
    seat = typing(at_a_turn(), "/one\r\n6-5\r\n\r\nthree\r")
    assert seat.given == [commands.Say("one"), commands.Say("6-5"), commands.Say("three")]


def test_a_letter_of_another_alphabet_gets_a_hint():
    assert "Arrows and digits work on any keyboard." in typing(at_a_turn(), "ф").text()


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.lists(BURSTS, max_size=4))
def test_no_bytes_crash_the_screen(bursts):
    seat = at_a_turn().press("/")
    for burst in bursts:
        assert not typing(seat, burst).wait(1).canvas().spilled
