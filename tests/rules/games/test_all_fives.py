import pytest

from p2pdomino.rules import Match, Round, Rules, Tile
from tests.rules.setups import (
    SIXES_GONE,
    all_but,
    arranged,
    drained,
    ends,
    hand_sizes,
    legal,
    match_after,
    play,
    scripted,
)


def count(lays, **house):
    return scripted("all-fives", lays, "0-0", "1-0", **house).view(0).layout.count


def test_hands_are_seven_five_and_five():
    assert hand_sizes("all-fives") == {2: 7, 3: 5, 4: 5}


def test_a_lot_picks_the_first_opener_who_lays_any_tile():
    assert Match(Rules.named("all-fives"), 2).plan().starter is None
    assert legal(arranged("all-fives", "6-6", "1-0 5-5", starter=1)) == {"1-0", "5-5"}


def test_the_player_who_went_out_opens_the_next_round():
    assert match_after(arranged("all-fives", "6-6", "1-0", starter=1, moves="1-0")).plan().starter == 1


def test_after_a_block_there_is_a_new_lot():
    blocked = scripted("all-fives", SIXES_GONE, all_but("all-fives", SIXES_GONE, "1-1"), "1-1")
    assert blocked.result.winners == (1,)
    assert match_after(blocked).plan().starter is None


def test_a_player_who_cannot_play_draws_until_a_tile_fits():
    assert legal(play(scripted("all-fives", "6-6", "0-0", "1-1", boneyard="2-2 6-4"), "draw draw")) == {
        "6-4@L"
    }


def test_the_extra_arms_open_once_both_sides_of_the_first_double_are_covered():
    assert ends(scripted("all-fives", "6-6 6-1@L 1-2@L", "0-0", "1-0")) == "L=2 R=6"
    assert ends(scripted("all-fives", "6-6 6-1@L 6-2@R", "0-0", "1-0")) == "D=6 L=1 R=2 U=6"


def test_the_first_double_is_four_way_whenever_it_comes():
    assert ends(scripted("all-fives", "6-3 3-3@R 6-2@L", "0-0", "1-0")) == "L=2 R=3"
    assert ends(scripted("all-fives", "6-3 3-3@R 3-4@R", "0-0", "1-0")) == "D=3 L=6 R=4 U=3"


def test_a_second_double_is_not_four_way():
    assert ends(scripted("all-fives", "6-3 3-3@R 6-6@L 6-2@L", "0-0", "1-0")) == "L=2 R=3"


def test_muggins_has_no_four_way_double():
    assert ends(scripted("all-fives", "6-6 6-1@L 6-2@R", "0-0", "1-0", four_way=False)) == "L=1 R=2"
    assert count("6-6 6-1@L", four_way=False) == (1, 12)


@pytest.mark.parametrize(("tile", "points"), [("5-5", 10), ("6-4", 10), ("3-2", 5), ("6-6", 0), ("4-3", 0)])
def test_a_lone_first_tile_counts_its_pips(tile, points):
    assert scripted("all-fives", tile, "0-0", "1-0").scores == (points, 0)


def test_an_arm_counts_its_outer_half_or_both_halves_of_a_double():
    assert count("6-3 3-4@R") == (6, 4)
    assert count("6-3 3-3@R 6-6@L") == (12, 6)


def test_the_four_way_double_counts_both_halves_while_a_side_is_uncovered_and_nothing_after():
    assert count("6-6 6-3@R") == (12, 3)
    assert count("6-6 6-3@R 6-2@L") == (2, 3)


def test_only_arms_that_are_started_count():
    assert count("6-6 6-3@R 6-2@L 6-5@D") == (2, 3, 5)
    assert count("6-6 6-3@R 6-2@L 6-5@D 6-4@U 4-4@U") == (2, 3, 8, 5)


def test_a_multiple_of_five_scores_that_many_points():
    assert scripted("all-fives", "6-6 6-3@R 6-2@L 6-5@D 6-4@U", "0-0", "1-0").scores == (5, 15 + 10)


def test_ends_that_show_the_same_but_count_differently_are_different_moves():
    assert legal(scripted("all-fives", "6-6 6-1@L 1-2@L 2-6@L", "6-3", "1-0")) == {"6-3@L", "6-3@R"}


def test_the_two_extra_arms_are_one_choice_until_one_is_started():
    game = scripted("all-fives", "6-6 6-1@L 6-2@R", "0-0", "6-3 4-4")
    assert legal(game) == {"6-3@U"}
    assert str(game.play("6-3 down")) == "6-3@D"


def test_the_last_tile_scores_too():
    assert arranged("all-fives", "6-4", "3-2", moves="6-4").scores == (10 + 5, 0)


@pytest.mark.parametrize(
    ("left", "points"), [(("2-0", "0-0"), 0), (("2-0", "1-0"), 5), (("4-3", "5-0"), 10), (("4-3", "6-0"), 15)]
)
def test_the_winner_adds_the_others_pips_together_rounded_to_the_nearest_five(left, points):
    assert arranged("all-fives", "6-6", *left, moves="6-6").scores == (points, 0, 0)


def blocked(*left, **house):
    """The points that the last count adds, in a blocked round whose last seat holds all the other tiles."""
    game = scripted("all-fives", SIXES_GONE, *left, all_but("all-fives", SIXES_GONE, *left), **house)
    return tuple(final - in_play for final, in_play in zip(game.scores, game.view(0).scores, strict=True))


def test_the_winner_of_a_blocked_round_does_not_subtract_their_own_pips():
    # The set has 168 pips, and 78 are on the table.
    assert blocked("2-2", "5-5") == (85, 0, 0)


def test_equal_lightest_hands_add_nothing():
    assert blocked("2-2", "3-1") == (0, 0, 0)


def test_the_target_is_150():
    assert Rules.named("all-fives").target == 150


def test_the_match_ends_the_moment_that_the_target_is_reached():
    game = scripted("all-fives", "6-6 6-3@R", "0-0", "5-5", target=15)
    assert (game.turn, game.scores, game.result.winners, game.result.blocked) == (None, (0, 15), (1,), False)
    assert match_after(game).winners == (1,)


def test_earlier_rounds_count_towards_that_moment():
    plan = match_after(arranged("all-fives", "6-6", "5-5", moves="6-6", target=20)).plan()
    order = sorted(plan.tiles, key=lambda tile: tile is not Tile(6, 4))
    assert play(Round.dealt(plan, order, plan.starter), "6-4").result.cut_short


def test_teams_need_four_players_and_share_their_points():
    assert Rules.named("all-fives", teams=True).players == (4,)
    game = arranged("all-fives", "6-4", "3-2", "6-6", "5-5", moves="6-4", teams=True)
    assert (game.result.winners, game.scores) == ((0, 2), (25, 0, 25, 0))


def test_in_teams_the_lighter_team_wins_a_blocked_round():
    assert blocked("5-5", "0-0", "2-2", teams=True) == (75, 0, 75, 0)


def test_a_reserve_of_two_is_never_drawn():
    game = scripted("all-fives", "6-6", all_but("all-fives", "6-6 1-1 6-1 6-2"), "1-1", reserve=2)
    assert legal(game) == {"pass"}


def test_a_player_who_can_play_draws_only_with_voluntary_draw():
    assert "draw" not in legal(scripted("all-fives", "6-6", "0-0", "6-1"))
    assert "draw" in legal(scripted("all-fives", "6-6", "0-0", "6-1", voluntary_draw=True))


def test_a_table_may_give_a_tie_to_the_lightest_tile():
    assert blocked("2-2 0-0", "3-1", tie="lightest_tile") == (85, 0, 0)


def test_a_table_may_open_the_first_round_and_one_after_a_block_with_the_highest_double():
    house = {"opening": "highest_double"}
    game = arranged("all-fives", "6-5 1-1", "4-4 0-0", **house)
    assert (game.turn, legal(game)) == (1, {"4-4"})
    went_out = match_after(scripted("all-fives", "6-6 6-1@L", "0-0", "", **house)).plan()
    assert (went_out.starter, went_out.calls) == (1, ())
    blocked = drained(scripted("all-fives", SIXES_GONE, "0-0", "1-1", four_way=False, target=999, **house))
    assert match_after(blocked).plan().calls[0] is Tile(6, 6)
