import pytest

from p2pdomino.rules import Rules, Tile
from tests.rules.setups import (
    SIXES_GONE,
    all_but,
    arranged,
    called,
    drained,
    hand_sizes,
    legal,
    match_after,
    play,
    scripted,
)


def last_scored(lays):
    game = scripted("bergen", lays, "5-4", "4-1")
    awards = [award for award in game.view(0).awards if award.move == len(lays.split()) - 1]
    return [(award.points, str(award.reason.call)) for award in awards]


def test_two_or_three_take_six_tiles_and_four_take_five_and_they_play_to_15():
    assert (hand_sizes("bergen"), Rules.named("bergen").target) == ({2: 6, 3: 6, 4: 5}, 15)


def test_every_round_opens_with_the_highest_double():
    assert legal(arranged("bergen", "6-5", "3-3 1-1", number=2)) == {"3-3"}
    assert match_after(scripted("bergen", "6-6", "", "1-1")).plan().calls[0] is Tile(6, 6)


def test_a_player_who_cannot_play_draws_until_they_can():
    game = scripted("bergen", "6-6", "0-0", "1-1", boneyard="2-1 6-2")
    assert legal(play(game, "draw")) == {"draw"}
    assert legal(play(game, "draw")) == {"6-2@L"}


def test_an_opening_double_scores_2():
    assert last_scored("6-6") == [(2, "Double header!")]


def test_unlike_ends_score_nothing():
    assert last_scored("6-6 6-1@L") == []


def test_like_ends_are_a_double_header():
    assert last_scored("6-6 6-1@L 6-2@R 1-2@L") == [(2, "Double header!")]


@pytest.mark.parametrize(
    "lays", ["6-6 6-1@L 1-2@L 2-6@L", "6-6 6-1@L 6-2@R 1-2@L 2-2@R", "6-6 6-0@L 0-0@L 6-1@R 1-0@R"]
)
def test_like_ends_with_a_double_at_one_are_a_triple_header(lays):
    assert last_scored(lays) == [(3, "Triple header!")]


def test_an_end_with_a_double_is_offered_apart_from_its_like():
    assert legal(scripted("bergen", "6-6 6-1@L 1-2@L 2-6@L", "6-3", "0-0")) == {"6-3@L", "6-3@R"}


@pytest.mark.parametrize("points", [1, 2])
def test_going_out_scores_the_round_points_on_top_of_any_header(points):
    game = scripted("bergen", "6-6 6-1@L 6-2@R 1-2@L", "5-5", "", round_points=points)
    assert (game.scores, called(game)) == ((2, 2 + points), ["Double header!"])


@pytest.mark.parametrize(("left", "scores"), [(("1-1", "2-2"), (1, 0)), (("1-1", "2-0"), (0, 0))])
def test_in_a_block_the_lightest_hand_scores_them_and_equal_hands_nothing(left, scores):
    game = scripted("bergen", SIXES_GONE, *left, all_but("bergen", SIXES_GONE, *left), target=99)
    in_play = game.view(None).scores
    assert tuple(game.scores[seat] - in_play[seat] for seat in (0, 1)) == scores


def test_the_match_ends_the_moment_that_15_is_reached():
    result = scripted("bergen", "6-6", "0-0", "6-1", totals=(13, 14)).result
    assert (result.cut_short, result.winners, result.scores) == (True, (0,), (2, 0))


def test_a_table_may_keep_two_tiles_back():
    game = drained(scripted("bergen", SIXES_GONE, "1-1", "2-2", reserve=2, target=99))
    assert game.view(None).boneyard == 2
