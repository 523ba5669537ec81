"""Plans of seeded rounds, in a terminal's cells and in a browser's pixels."""

from itertools import combinations

import pytest

from p2pdomino.faces.geometry import Gauge, Mark, Proportions, in_room
from p2pdomino.faces.geometry.pieces import Halves
from p2pdomino.rules import GAMES, WILD, Rules
from tests.faces.terminal.states import arranged, positions

PIXELS = Gauge((40, 20), (20, 40), lambda mark: (20, 20), space=5)
CELLS = [
    Gauge((9, 3), (5, 5), lambda mark: (3, 1)),
    Gauge((5, 3), (3, 5), lambda mark: (3, 1)),
    Gauge((5, 1), (5, 1), lambda mark: (3, 1)),
]
RULES = [*map(Rules.named, GAMES), Rules.named("chicken-foot", opening_arms=6)]


def views(rules, every=11):
    for seed, players in enumerate((rules.players[0], rules.players[-1])):
        yield from [game.view(0) for game in positions(rules, players, seed)][::-every]


def assert_sound(plan, view):
    for a, b in combinations(plan.pieces, 2):
        assert a.right <= b.x or b.right <= a.x or a.bottom <= b.y or b.bottom <= a.y, (a, b)
    tiles = [piece.what.tile for piece in plan.pieces if isinstance(piece.what, Halves)]
    marks = [piece.what for piece in plan.pieces if isinstance(piece.what, Mark)]
    laid = {move.tile for _, move in view.history if move.tile}
    assert len(set(tiles)) == len(tiles)
    assert len(laid - set(tiles)) == sum(mark.number for mark in marks if mark.kind == "gap")
    assert {end.name for end in view.ends} <= {mark.end for mark in marks}


@pytest.mark.parametrize("rules", RULES, ids=lambda rules: rules.game)
def test_every_tile_and_end_has_a_place_of_its_own(rules):
    for view in views(rules):
        for room in ((78, 11), (158, 28)):
            plan = in_room(view, CELLS, *room)
            assert plan.width <= room[0]
            assert_sound(plan, view)
    for view in views(rules, 100):
        for aspect in (0.5, 1.8):
            plan = Proportions(view, PIXELS).best(aspect)
            assert plan.whole
            assert_sound(plan, view)


@pytest.mark.parametrize("game", ["draw", "all-fives", "spinner"])
def test_each_tile_but_one_is_joined_to_another_by_a_matching_half_or_by_a_link(game):
    def halves(piece):
        far = (piece.x, piece.y + 20) if piece.standing else (piece.x + 20, piece.y)
        return [((piece.x, piece.y), piece.what.first), (far, piece.what.second)]

    def meet(a, b):
        return any(
            (near == far or WILD in (near, far)) and sorted((abs(x - u), abs(y - v))) in ([0, 20], [10, 20])
            for (x, y), near in halves(a)
            for (u, v), far in halves(b)
        )

    def touching(tiles, link):
        ends = [
            t for t in tiles for x, y in (link[0], link[-1]) if t.x <= x <= t.right and t.y <= y <= t.bottom
        ]
        return any(meet(a, b) for a, b in combinations(set(ends), 2))

    for view in views(Rules.named(game), 25):
        plan = Proportions(view, PIXELS).best(0.6)
        tiles = [piece for piece in plan.pieces if isinstance(piece.what, Halves)]
        joints = sum(meet(a, b) for a, b in combinations(tiles, 2))
        spanned = sum(not touching(tiles, link) for link in plan.links)
        assert joints + spanned >= len(tiles) - 1


def test_a_plan_takes_the_shape_of_its_room():
    view = arranged("block", ["6-6 5-4 3-2 0-0", "6-5 4-3 1-1"], "6-6 6-5@R 5-4@R 4-3@R 3-2@R").view(0)
    tall, wide = (Proportions(view, PIXELS).best(aspect) for aspect in (0.3, 4))
    assert tall.height > tall.width
    assert wide.width > wide.height
