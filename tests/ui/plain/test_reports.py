import re

import pytest

from p2pdomino.rules import GAMES, Rules
from p2pdomino.ui.plain import reports
from p2pdomino.ui.words import Names
from tests.ui.scenes import arranged, playing, positions


@pytest.mark.parametrize("game", GAMES)
def test_a_turn_names_every_tile_held_and_only_moves_that_can_be_typed_back(game):
    rules = Rules.named(game)
    for position in positions(rules, rules.players[-1], seed=3):
        if position.turn is None:
            break
        scene = playing(position, position.turn)
        _, hand, offered, _ = reports.turn(scene, scene.view, 0)
        assert all(f" {tile}" in hand for tile in scene.view.hand)
        moves = {scene.view.judge(text) for text in re.split(", | or ", offered[len("You can play ") : -1])}
        assert {move.tile or move for move in moves} == {m.tile or m for m in scene.view.legal_moves}

    scene = playing(position)
    table = " ".join(reports.table(scene.view, Names.of(scene)))
    for _, move in scene.view.history:
        assert not move.tile or {f"{move.touching}-{move.outward}", f"{move.outward}-{move.touching}"} & set(
            re.findall(r"[0-9*]+-[0-9*]+", table)
        )


def test_a_waiting_double_says_what_it_needs():
    scene = playing(arranged("chicken-foot", ["9-9 9-2 1-1", "9-1 2-2"], "9-9 9-1"))
    assert reports.turn(scene, scene.view, 0)[0] == (
        "Your turn. Open ends: 9. 9-9 waits for 3 more tiles: it is the only place to play."
    )
