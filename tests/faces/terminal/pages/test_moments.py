"""Reactions, the slam and the fanfare, by keys and by typed words."""

import pytest

from p2pdomino.node import events
from p2pdomino.node.projection import end_of_round
from p2pdomino.screens.start.home import Home
from p2pdomino.wire import commands
from tests.client.test_moments import before_a_capicua, finished
from tests.faces.plain.listener import Listener
from tests.faces.terminal.states import Commands, Seat, arranged, playing

SLAM = commands.React("slam")


def opening():
    return playing(arranged("block", ["6-6 1-0", "6-5 5-5"]))


def choose(seat, label):
    while f"► {label}" not in seat.text():
        assert label in seat.text()
        seat.press("down")
    return seat.press("enter")


def test_the_slam_key_is_shown_and_plays_only_when_it_wins():
    seat = Seat(opening())
    assert "slam" not in seat.text()
    assert "Only the tile that you go out with" in seat.press("+").text()
    assert seat.given == []
    seat = Seat(playing(before_a_capicua()))
    assert "+ slam it" in seat.text()
    play = commands.Play(str(seat.client.model.picked), 5)
    assert seat.press("+", "+").given == [play, SLAM]


def test_a_fanfare_and_a_slam_leave_the_last_tile_in_view_and_pass():
    game = before_a_capicua()
    seat = Seat(playing(game))
    game.play("6-2@L")
    state = finished(game)
    seat.show(state, events.Reacted("Ann", 0, "slam"), end_of_round(state.outcomes[0]))
    assert "¡ C A P I C Ú A !" in seat.text()
    assert "Ann slams the last tile down!" in seat.text()
    assert "newest-face" in str(seat.canvas().rows)
    assert seat.view.ticking
    assert "slams" not in seat.wait(4).text()
    assert "C A P I" not in seat.text()


def test_the_menu_has_reactions_unless_partners_could_signal():
    assert choose(choose(Seat(opening()).press("escape"), "React"), "Laugh").given == [
        commands.React("laugh")
    ]
    assert "React" not in Seat(playing(before_a_capicua())).press("escape").text()


def test_one_press_in_the_menu_turns_the_bell_off_for_good():
    seat = choose(Seat(opening()).press("escape"), "Turn the sound off")
    assert "YOUR TURN" in seat.text()
    assert not Home().display.sound


@pytest.mark.parametrize(
    ("line", "given"),
    [
        ("slam 6-2 left", [commands.Play("6-2@L", 5), SLAM]),
        ("slam 6-2 right", [commands.Play("2-6@R", 5), SLAM]),
        ("slam 5-5", []),
        ("react applaud", [commands.React("clap")]),
        ("react OUCH", [commands.React("ouch")]),
        ("react", []),
    ],
)
def test_the_plain_mode_has_words_for_them(line, given):
    listener = Listener(table := Commands()).hears(events.Changed(playing(before_a_capicua())))
    assert "slam plays the tile that you go out with, and slams it down." in listener.heard
    assert listener.types(line) or given
    assert table.given == given


def test_a_slam_that_would_not_win_plays_nothing():
    listener = Listener(table := Commands()).hears(events.Changed(opening()))
    assert listener.types("slam") == ["Only the tile that you go out with can be slammed."]
    assert table.given == []


@pytest.mark.parametrize(
    ("lines", "rings"), [((), 1), (("bell",), 0), (("bell off", "bell on"), 1), (("bell x",), 1)]
)
def test_the_plain_modes_bell_is_turned_off_by_a_word_and_stays_off(lines, rings):
    Listener(Commands()).hears(events.Changed(opening())).types(*lines)
    assert Listener(Commands()).hears(events.Changed(opening())).rings == rings
