import pickle
import random

import pytest

from p2pdomino.errors import BadInput
from p2pdomino.rules import (
    IllegalMove,
    Line,
    Match,
    Move,
    Round,
    Rules,
    Tile,
    draw_lot,
    judge_unseen,
)
from tests.rules.setups import (
    SIXES_GONE,
    all_but,
    arranged,
    ends,
    finish,
    legal,
    play,
    scripted,
)

CLASSIC = Rules.named("classic")


def tiles(text):
    return tuple(map(Tile.parse, text.split()))


def test_the_heaviest_tile_wins_a_lot():
    assert draw_lot(3, iter([tiles("1-0 6-5 4-4 6-6")])) == 1


def test_only_the_tied_seats_draw_again_from_a_fresh_shuffle():
    assert draw_lot(4, iter([tiles("1-0 6-2 1-1 4-4"), tiles("3-3 5-1 6-6"), tiles("0-0 1-0 6-6")])) == 3


def test_the_canonical_order_goes_by_larger_half_then_smaller():
    assert CLASSIC.tiles[:7] == tiles("0-0 1-0 1-1 2-0 2-1 2-2 3-0")


def test_each_seat_takes_a_run_of_the_shuffle_and_draws_come_from_the_front_of_the_rest():
    order = CLASSIC.tiles
    game = play(Round.dealt(Match(CLASSIC, 3).plan(), order, 2), "4-4")
    assert (game.hand(0), game.hand(1)) == (order[:5], order[5:10])
    assert play(game, "draw").view(0).drawn is order[15]
    assert play(game, "pass draw").view(1).drawn is order[16]


@pytest.mark.parametrize(
    "order",
    [
        CLASSIC.tiles[1:],
        CLASSIC.tiles[:1] + CLASSIC.tiles[:-1],
        tiles("0-0 0-0") + CLASSIC.tiles[:1] + CLASSIC.tiles[2:],
    ],
)
def test_a_shuffle_that_is_not_the_set_is_refused(order):
    with pytest.raises(BadInput, match="once"):
        Round.dealt(Match(CLASSIC, 3).plan(), order, 0)


def test_a_seed_gives_the_same_deal_and_no_seed_a_fresh_one():
    def hands(game):
        return game.hand(0), game.hand(1), game.turn

    assert hands(Round.deal(CLASSIC, 2, seed=7)) == hands(Match(CLASSIC, 2, seed=7).deal())
    assert len({hands(Round.deal(CLASSIC, 2, seed)) for seed in (7, 8, -7, "7", None, None)}) == 6


def test_every_tile_is_as_likely_to_be_dealt_to_a_seat():
    held = [tile for seed in range(2_000) for tile in Round.deal(CLASSIC, 2, seed).hand(0)]
    assert all(420 < held.count(tile) < 580 for tile in CLASSIC.tiles)  # 500, give or take four deviations


def test_tiles_that_are_not_named_follow_those_in_the_boneyard():
    game = arranged("draw", "6-6 0-0", "1-0", boneyard="5-5", moves="6-6 draw draw")
    assert game.hand(1) == tiles("1-0 1-1 5-5")


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ({"hands": ["6-6", "6-6"]}, "6-6 is named twice"),
        ({"hands": ["6-6", "1-1"], "boneyard": "1-1"}, "1-1 is named twice"),
        ({"hands": ["6-6", "9-9"]}, "9-9 is not among"),
        ({"hands": ["6-6", ""]}, "at least one tile"),
        ({"hands": ["6-6"]}, "2 to 7 players, not 1"),
        ({"hands": ["6-6", "1-1"], "starter": 2}, "seats are 0 to 1"),
        ({"hands": ["6-6", "1-1"], "number": 0}, "no round 0"),
    ],
)
def test_an_impossible_arrangement_is_refused(options, problem):
    with pytest.raises(BadInput, match=problem):
        Round.arranged(CLASSIC, **options)


def test_a_copy_goes_its_own_way():
    game = scripted("spinner", "9-9", "9-1 0-0", "9-2 1-1")
    before, clone = game.view(1), play(game.copy(), "9-2 9-1")
    assert (game.view(1), ends(game), ends(clone)) == (before, "a=9", "a=2 b=1")


def test_a_round_survives_pickling():
    game = play(scripted("classic", "6-6", "0-0", "6-1", boneyard="6-2"), "draw")
    assert legal(play(pickle.loads(pickle.dumps(game)), "pass")) == {"draw"}


def test_a_match_refuses_a_round_that_is_not_over_and_any_round_once_it_is():
    match = Match(CLASSIC, 2, seed=1)
    with pytest.raises(BadInput, match="not over"):
        match.add(match.deal().result)
    assert (match.number, match.winners) == (1, ())
    match.add(finish(match.deal(), random.Random(1)))
    with pytest.raises(BadInput, match="match is over"):
        match.deal()


def test_a_view_does_not_change_with_later_moves():
    game = arranged("classic", "6-6 0-0", "6-1 1-1")
    view = game.view(0)
    play(game, "6-6 6-1")
    assert (view.hand, view.history, view.ends, view.counts) == (tiles("0-0 6-6"), (), (), (2, 2))
    assert (view.layout, view.legal_moves) == (Line((), None), (Move(6, 6),))


def test_only_the_seat_in_turn_has_moves_and_only_it_sees_what_it_drew():
    game = play(scripted("classic", "6-6", "6-3", "6-1", boneyard="6-2"), "draw")
    assert [game.view(seat).drawn for seat in (0, 1, None)] == [None, Tile(6, 2), None]
    assert (game.view(0).legal_moves, game.view(None).legal_moves, game.view(None).hand) == ((), (), ())
    with pytest.raises(IllegalMove, match="not your turn"):
        game.view(0).judge("6-3")


def test_a_view_shows_what_a_lay_would_leave():
    view = scripted("classic", "6-3", "0-0", "5-3 2-2").view(1)
    after = view.after("53")
    assert ([end.shows for end in after.ends], after.hand, after.turn) == ([6, 5], tiles("2-2"), 0)
    assert [end.shows for end in view.ends] == [6, 3]


def test_a_view_of_the_winning_tile_has_an_empty_hand_and_no_turn():
    view = arranged("classic", "6-6", "0-0", moves="6-6").view(0)
    assert (view.hand, view.turn, view.legal_moves, view.layout.newest) == ((), None, (), Tile(6, 6))


def halves(laid_tiles):
    return " ".join(f"{laid.first}{laid.second}" for laid in laid_tiles)


def test_a_line_is_pictured_from_left_to_right():
    line = scripted("all-fives", "6-3 6-6@L 3-1@R 6-2@L 6-4@U 4-5@U 6-0@D", "0-0", "1-1").view(0).layout
    assert (halves(line.tiles), halves(line.up), halves(line.down)) == ("26 66 63 31", "64 45", "60")
    assert (line.four_way, line.count, line.newest) == (1, (2, 1, 5, 0), Tile(6, 0))


def test_a_tree_is_pictured_from_its_root():
    def sketch(branch):
        return [halves([branch.laid]), *map(sketch, branch.children), *(end.name for end in branch.ends)]

    tree = scripted("spinner", "9-9 9-7@a *-5@b 7-7@a 7-1@a", "0-0", "1-1").view(0).layout
    assert sketch(tree.root) == ["99", ["97", ["77", ["71", "a"], "c"]], ["*5", "b"]]
    assert (tree.waiting, tree.needs, tree.newest) == (Tile(7, 7), 2, Tile(7, 1))


def test_trains_are_pictured_with_their_owners_and_marks():
    game = arranged("mexican-train", "12-5 0-0", "5-5 1-1", boneyard="2-2", moves="12-5@m 5-5@m draw pass")
    picture = game.view(0).layout
    rows = [(train.name, train.owner, halves(train.tiles), train.marked) for train in picture.trains]
    assert rows == [("t0", 0, "", False), ("t1", 1, "", True), ("m", None, "125 55", False)]
    assert (picture.centre, picture.open_double) == (Tile(12, 12), Tile(5, 5))


@pytest.mark.parametrize(
    ("game", "move", "code"),
    [
        (scripted("classic", "6-6", "0-0", "1-1"), "6-6@L", "not_held"),
        (scripted("classic", "6-6", "0-0", "1-1"), "6-9@L", "not_held"),
        (scripted("classic", "6-6", "0-0", "1-1"), "2-1@L", "no_fit"),
        (scripted("classic", "6-6", "0-0", "1-1"), "pass", "must_draw"),
        (scripted("classic", "6-6", all_but("classic", "6-6 1-1"), "1-1"), "draw", "no_draw"),
        (arranged("classic", "6-6", "1-1"), "draw", "must_play"),
        (arranged("block", "5-5", "1-1"), "6-6", "wrong_opening"),
        (arranged("block", "5-5", "1-1"), "pass", "must_play"),
        (arranged("spinner", "5-5", "1-1"), "9-9", "wrong_opening"),
        (arranged("spinner", "5-5", "1-1", moves="draw"), "8-8", "wrong_opening"),
        (arranged("mexican-train", "5-5", "1-1"), "12-12@m", "not_held"),
        (arranged("classic", "6-6", "1-1", moves="6-6"), "pass", "round_over"),
    ],
)
def test_public_facts_alone_refuse_what_no_hand_could_make_legal(game, move, code):
    with pytest.raises(IllegalMove) as caught:
        judge_unseen(game.position, move)
    assert caught.value.code == code


class Seven:
    """An integer that is not an int, as NumPy's are not."""

    def __index__(self):
        return 7


def test_an_integer_of_any_type_is_that_integer():
    view = Round.deal("block", 2, seed=7).view(0)
    assert Round.deal("block", 2, seed=Seven()).view(0) == Match("block", 2, Seven()).deal().view(0) == view
    assert view.sample(Seven()).hand(1) == view.sample(7).hand(1)
    assert Match("spinner", Seven()).players == 7
    assert Round.deal("spinner", 8, 1).view(Seven()).seat == 7
    assert Rules.named("block", hand_size=Seven()).house["hand_size"] == 7


def test_a_games_name_works_wherever_rules_do():
    made = Match("Block", 2), Round.deal("block", 2).view(0), Round.arranged("block", ["6-6", "1-1"]).view(0)
    assert {each.rules for each in made} == {Rules.named("block")}


@pytest.mark.parametrize(
    "totals", [(1, 2, 1), (1, 2, 3, 2), (-1, 0, -1, 0), (1.5, 0, 1.5, 0), "0000", 5, (100, 0, 100, 0)]
)
def test_totals_that_no_match_could_have_are_refused(totals):
    with pytest.raises(BadInput, match="total"):
        Round.arranged("partnership", ["6-6", "1-1", "2-2", "3-3"], totals=totals)


@pytest.mark.parametrize(
    ("game", "seat", "told"),
    [
        (
            scripted("all-fives", "5-5 5-1@L 1-0@L", "", "6-6 3-2"),
            0,
            "35 = 20 (ends: 10 + 10) + 15 (other hands, to the nearest five: 17)",
        ),
        (scripted("block", SIXES_GONE, "1-1", "5-5", "4-4"), 0, "16 (other hands less own: 10 + 8 - 2)"),
        (scripted("spinner", "9-9", "", "5-* 2-1"), 1, "18 (left in hand: 3 + 15)"),
        (scripted("classic", "6-6", "", "1-1"), 0, "1 (round won)"),
        (scripted("classic", "6-6", "", "1-1"), 1, "None"),
    ],
)
def test_a_result_has_the_sum_behind_each_score(game, seat, told):
    assert str(game.result.sum_of(seat)) == told
