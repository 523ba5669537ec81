"""Plans of seeded rounds, in a terminal's cells and in a browser's pixels."""

from itertools import combinations

import pytest

from p2pdomino.faces.geometry import Fitting, Gauge, Mark, figure_of, in_room
from p2pdomino.faces.geometry.fitting import scale_of
from p2pdomino.faces.geometry.growth import Growth
from p2pdomino.faces.geometry.labels import short_names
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


def fitting(view):
    return Fitting(figure_of(view), PIXELS)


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
            for plan in fitting(view).whole(aspect), fitting(view).overview(aspect):
                assert plan.whole
                assert_sound(plan, view)


def grown(fitting, aspect, growth=Growth(PIXELS)):  # noqa: B008 - it goes on from view to view
    return fitting.following(growth, 1000 * aspect, 1000)[0]


@pytest.mark.parametrize("kind", [Fitting.whole, Fitting.overview, grown])
@pytest.mark.parametrize("game", ["draw", "all-fives", "spinner"])
def test_each_tile_but_one_is_joined_to_another_by_a_matching_half_or_by_a_link(game, kind):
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
        plan = kind(fitting(view), 0.6)
        tiles = [piece for piece in plan.pieces if isinstance(piece.what, Halves)]
        joints = sum(meet(a, b) for a, b in combinations(tiles, 2))
        spanned = sum(not touching(tiles, link) for link in plan.links)
        assert joints + spanned >= len(tiles) - 1


def test_a_plan_takes_the_shape_of_its_room():
    view = arranged("block", ["6-6 5-4 3-2 0-0", "6-5 4-3 1-1"], "6-6 6-5@R 5-4@R 4-3@R 3-2@R").view(0)
    tall, wide = (fitting(view).whole(aspect) for aspect in (0.3, 4))
    assert tall.height > tall.width
    assert wide.width > wide.height


@pytest.mark.parametrize("game", ["classic", "all-fives", "spinner", "chicken-foot", "mexican-train"])
def test_at_any_point_a_phone_shows_every_end_and_its_tile_large_enough_to_read(game):
    # The cloth of a 390x844 phone with eight players, in halves of 23 px.
    width, height = 14.5 * 20, 14.5 * 20
    growth = Growth(PIXELS)
    for view in reversed([*views(Rules.named(game), 1)]):
        plan, is_near = fitting(view).following(growth, width, height)
        assert scale_of(plan, width, height) >= 0.99
        if not is_near:
            assert_sound(plan, view)
        ends = {piece.what.end: piece for piece in plan.pieces if isinstance(piece.what, Mark)}
        assert {end.name for end in view.ends} <= ends.keys()
        # A double that nothing fits leaves no end.
        if (newest := view.layout.newest) and not newest.is_double:
            assert newest in [piece.what[0] for piece in plan.pieces]
        for a, b in combinations(plan.pieces, 2):
            assert a.right <= b.x or b.right <= a.x or a.bottom <= b.y or b.bottom <= a.y, (a, b)


def test_the_rows_of_a_folded_line_do_not_touch():
    for seed in range(40):
        *_, game = positions(Rules.named("cuban"), 4, seed)
        tiles = [piece for piece in fitting(game.view(0)).whole(1).pieces if isinstance(piece.what, Halves)]
        for index, a in enumerate(tiles):
            for b in tiles[index + 3 :]:
                assert a.right < b.x or b.right < a.x or a.bottom < b.y or b.bottom < a.y, (seed, a, b)


def test_names_that_are_cut_can_still_be_told_apart():
    names = "Alexandra", "Alexandra 2", "Alexandra 3", "Bartholomew", "Bo"
    assert short_names(names, 9) == ("Alexandra", "Alexan… 2", "Alexan… 3", "Bartholo…", "Bo")
    assert short_names(names[:2], 9) == ("Alexandra", "Alexan… 2")
    assert len(set(short_names(names, 5))) == len(names)


@pytest.mark.parametrize("game", ["spinner", "chicken-foot"])
def test_while_there_is_room_a_tile_stays_where_it_was_laid(game):
    growth, before, moved = Growth(PIXELS), {}, []
    for each in positions(Rules.named(game), 4, seed=1):
        plan, _ = fitting(each.view(0)).following(growth, 2000, 2000)
        now = {piece.what.tile: (piece.x, piece.y) for piece in plan.pieces if isinstance(piece.what, Halves)}
        if len(now) > len(before):
            moved.append(sum(now[tile] != place for tile, place in before.items()))
        before = now
    # An end can be walled in by other arms, and then a few tiles must give way.
    assert moved.count(0) >= 0.9 * len(moved) > 20
