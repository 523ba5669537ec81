"""Positions from seeded matches of every game, at many window sizes."""

import random
import re
from dataclasses import replace

import pytest

from p2pdomino.client.intents import PickEnd, PickTile
from p2pdomino.faces.terminal.drawing.canvas import width_of
from p2pdomino.faces.terminal.drawing.chrome import SMALLEST
from p2pdomino.node import events
from p2pdomino.node.record.outcome import Void
from p2pdomino.node.table_state import Player
from p2pdomino.rules import GAMES, Line, Round, Rules, Tree
from tests.faces.terminal.states import Seat, arranged, lobby, playing, positions, results

SIDES = {"L": "left", "R": "right", "U": "up", "D": "down"}
LOOKS = ({}, {"solid": False}, {"ascii": True, "encoding": "ascii"})


def halves_in(canvas, button):
    """Read the halves in a rectangle as a person would: digits, or else by counting pips."""
    cells = [
        cell
        for row in canvas.rows[button.y : button.y + button.height]
        for cell in row[button.x : button.x + button.width]
        if re.search(r"-face (n\d+|wild)$", cell[1])
    ]
    faces = {}
    for character, style in cells:
        faces[style] = faces.get(style, "") + character
    for face in faces.values():
        halves = round(len(face) / (len(cells) / (2 if isinstance(button.key, PickTile) else 1)))
        pips = face.count("●") + face.count("o")
        digits = re.sub(r"[^0-9*]", "", face)
        yield from [digits[: len(digits) // halves] or str(pips // halves)] * halves


def assert_fits(canvas):
    assert not canvas.spilled
    assert {width_of(line) for line in canvas.lines()} == {canvas.width}


def assert_playable(canvas, view):
    text = "\n".join(canvas.lines())
    buttons = {button.key: button for button in reversed(canvas.buttons)}
    for tile in view.hand:
        assert set(halves_in(canvas, buttons[PickTile(str(tile))])) == {str(tile.high), str(tile.low)}, text
    strip = [each for each in canvas.buttons if isinstance(each.key, PickEnd) and each.height > 1]
    shows = {end.name: str(end.shows) for end in view.ends}
    for end in view.ends:
        if isinstance(view.layout, Line):
            assert f"{SIDES[end.name]} {end.shows}" in text
        elif isinstance(view.layout, Tree) and not strip:
            mark = buttons[PickEnd(name=end.name)]
            label = "".join(cell[0] for cell in canvas.rows[mark.y][mark.x : mark.x + mark.width])
            assert label[1:-1] == (
                f"needs {view.layout.needs} more" if view.layout.waiting else str(end.shows)
            )
        elif isinstance(view.layout, Tree):
            (half,) = (each for each in strip if shows[each.key.name] == str(end.shows))
            assert list(halves_in(canvas, half)) == [str(end.shows)], text
        else:
            row = canvas.lines()[buttons[PickEnd(name=end.name)].y]
            assert re.search(rf"(needs|cover) {end.shows}\b", row), text


@pytest.mark.parametrize("game", GAMES)
def test_nothing_overflows_and_from_80x24_up_every_tile_and_open_number_is_on_screen(game):
    rules, chance = Rules.named(game), random.Random(game)
    for seed, players in enumerate((rules.players[0], rules.players[-1], chance.choice(rules.players))):
        for position in positions(rules, players, seed):
            if chance.random() > 0.35:
                continue
            state = playing(position, position.turn or 0, turn_ends=1030.0)
            seat = Seat(state, events.Chat("Maria", "chatter " * 30))
            for size in ((80, 24), (chance.randint(80, 220), chance.randint(24, 64))):
                canvas = seat.canvas(size, **chance.choice(LOOKS))
                assert_fits(canvas)
                assert_playable(canvas, state.view)
            assert_fits(seat.canvas((chance.randint(SMALLEST[0], 90), chance.randint(SMALLEST[1], 26))))


@pytest.mark.parametrize("game", GAMES)
def test_the_lobby_the_results_and_the_overlays_fit_any_window(game):
    rules, chance = Rules.named(game, rounds=3), random.Random(game)
    for players in (rules.players[0], rules.players[-1]):
        states = [lobby(rules, players), lobby(rules, 1, None), *results(rules, players, 1)]
        states.append(replace(states[-1], voids=(Void(1, ("Tom",)),), lost_since=3.0))
        states.append(replace(states[-1], may_carry_on=True))
        states.append(replace(states[0], stage="dealing"))
        for state in states:
            for keys in ("", "?", "=", "/"):
                for size in (SMALLEST, (80, 24), (chance.randint(60, 200), chance.randint(18, 60))):
                    assert_fits(Seat(state).press(*keys).canvas(size))


@pytest.mark.parametrize(("game", "players", "tiles"), [("spinner", 2, 33), ("mexican-train", 2, 45)])
def test_the_largest_hands_are_whole_at_80x24(game, players, tiles):
    position = Round.deal(Rules.named(game, hand_size=tiles), players, seed=1)
    position.play(position.legal_moves()[0])
    state = playing(position, position.turn)
    assert_playable(Seat(state).canvas(), state.view)


def test_a_hand_of_35_is_whole_at_80x24_with_eight_players():
    tiles = [tile for tile in Rules.named("spinner").tiles if str(tile) != "9-9"]
    position = arranged(
        "spinner", [tiles[:35], *([tile] for tile in tiles[35:41]), ["9-9", tiles[41]]], "9-9"
    )
    state = playing(position)
    assert_playable(Seat(state).canvas(), state.view)


def test_a_larger_window_gets_pips_in_place_of_digits():
    seat = Seat(playing(arranged("draw", ["6-6 6-3 1-1 2-2 3-3 4-4 5-5", "6-1 0-0"])))
    assert "●" not in seat.text((80, 24))
    assert seat.text((160, 50)).count("●") == 12 + 9 + 2 + 4 + 6 + 8 + 10


def test_a_double_lies_across_the_line():
    position = arranged("draw", ["6-6 1-2 0-0", "6-1 5-5"], "6-6 6-1@R")
    rows = [line.strip() for line in Seat(playing(position)).canvas((60, 22), solid=False).lines()]
    assert any(re.search(r"left 6 ├─+┤║.*right 1", row) for row in rows), "\n".join(rows)


def test_tab_shows_every_tile_of_a_tree_without_scrolling_sideways():
    for seed in range(5):
        *_, last = positions(Rules.named("spinner"), 8, seed)
        canvas = Seat(playing(last)).press("tab").canvas((80, 40), solid=False)
        drawn = [cell for row in canvas.rows for cell in row if cell[0] in "┘╝]}" and "-edge" in cell[1]]
        assert not canvas.spilled
        assert len(drawn) == sum(bool(move.tile) for _, move in last.view(0).history)


@pytest.mark.parametrize("game", ["spinner", "chicken-foot"])
def test_a_whole_round_for_eight_is_real_tiles_at_160x50(game):
    for seed in range(6):
        *_, last = positions(Rules.named(game), 8, seed)
        felt = "".join(Seat(playing(last, None)).text((160, 43), solid=False).splitlines())
        assert felt.count("┘") + felt.count("╝") >= sum(bool(move.tile) for _, move in last.view(0).history)
        assert "[" not in felt


def test_the_all_fives_count_is_shown_as_a_sum():
    position = arranged("all-fives", ["6-4 2-1 0-0", "4-2 3-3"], "6-4 4-2@R")
    text = Seat(playing(position)).text()
    assert "Count: 6 + 2 = 8" in text
    assert "Enter plays 2-1 on the right 2. The ends will make 6 + 1 = 7." in text


def test_a_train_shows_its_mark_and_its_open_double():
    moves = "12-5@t0 draw pass 5-5@t0"
    position = arranged("mexican-train", ["12-5 5-5 5-1 0-0", "3-2 4-4"], moves, boneyard="1-1")
    text = Seat(playing(position)).text()
    assert re.search(r"Maria +marked +needs 12", text)
    assert re.search(r"►You◄.*cover 5", text)


def test_a_mark_is_explained_while_the_train_is_open_to_all():
    def screen(moves):
        position = arranged("mexican-train", ["12-5 5-5 5-1 0-0", "3-2 4-4"], moves, boneyard="1-1")
        return Seat(playing(position)).text()

    meaning = "Anybody may play on a marked train"
    assert meaning not in screen("12-5@t0")
    assert meaning in screen("12-5@t0 draw pass")
    assert meaning not in screen("12-5@t0 draw pass 5-5@t0")


def test_the_table_says_who_is_missing_for_how_long_and_what_the_clock_shows():
    people = (
        Player("Ann"),
        Player("Maria", away_since=958.0),
        Player("Tom", away_since=700.0, stand_in=True),
    )
    position = arranged("draw", ["6-6 1-1", "6-1 2-2", "5-5 3-3"])
    text = Seat(playing(position, players=people, turn_ends=1012.0, voids=(Void(1, ("Tom",)),))).text()
    assert re.search("Maria .* Tom .*\n.* away 42 s .* away 5 min, bot stands in", text)
    assert "12 s left" in text
    assert "1 void" in text


def test_a_watcher_sees_no_hand():
    canvas = Seat(playing(arranged("draw", ["6-6 1-1", "6-1 2-2"], "6-6"), None)).canvas()
    assert not [button for button in canvas.buttons if isinstance(button.key, PickTile)]
    assert "You are watching" in "\n".join(canvas.lines())


@pytest.mark.parametrize("game", [game for game in GAMES if Rules.named(game).target])
def test_the_heading_keeps_the_target_when_it_is_short_of_room(game):
    rules = Rules.named(game)
    state = playing(Round.deal(rules, rules.players[0], seed=1), watchers=12, voids=(Void(1, ()),))
    for size in (SMALLEST, (80, 24), (160, 50)):
        heading = Seat(state).canvas(size).lines()[0]
        assert re.search(rf"(to|at) {rules.target}\b", heading), heading
