import pytest

from p2pdomino.rules import Rules
from tests.rules.setups import SIXES_GONE, arranged, hand_sizes, legal, match_after, refusal, scripted


def out_at_once(**house):
    return arranged("partnership", "1-0", "6-6", "2-0", "4-0", moves="6-6", **house)


def test_four_players_take_all_28_tiles_and_partners_sit_opposite():
    assert hand_sizes("partnership") == {4: 7}
    assert Rules.named("partnership").teams(4) == ((0, 2), (1, 3))


def test_a_player_who_can_play_must_and_nobody_draws():
    game = scripted("partnership", "6-6", "0-0", "6-1", "1-1", "2-2")
    assert (refusal(game, "pass").code, refusal(game, "draw").code) == ("must_play", "no_draw")


def test_the_double_six_opens_the_first_round():
    game = arranged("partnership", "5-5", "1-0", "6-6 6-5", "2-0")
    assert (game.turn, legal(game)) == (2, {"6-6"})


def test_later_the_lead_moves_on_one_seat_with_any_tile():
    plan = match_after(out_at_once()).plan()
    assert (plan.starter, plan.calls) == (2, ())
    assert legal(arranged("partnership", "6-6", "1-0", "5-5 2-1", "2-0", starter=2, number=2)) == {
        "5-5",
        "2-1",
    }


def test_the_lead_may_go_to_the_winner():
    game = scripted("partnership", "6-6 6-1@L 1-2@L 2-3@L", "0-0", "1-1", "2-2", "", lead="winner")
    assert match_after(game).plan().starter == 3


def test_after_a_block_that_winner_is_the_lighter_partner():
    game = scripted("partnership", SIXES_GONE, "5-5", "2-2", "0-0", "1-1", lead="winner")
    assert match_after(game).plan().starter == 3


def test_the_team_that_goes_out_scores_the_losing_teams_pips_and_partners_share_the_score():
    assert (out_at_once().result.winners, out_at_once().scores) == ((1, 3), (0, 3, 0, 3))


def test_a_table_may_count_all_four_hands():
    assert out_at_once(count="all").scores == (0, 7, 0, 7)


def test_if_blocked_the_lighter_team_wins():
    game = scripted("partnership", SIXES_GONE, "0-0", "2-2", "5-5", "1-1")
    assert (game.result.winners, game.scores) == ((1, 3), (0, 10, 0, 10))


def test_equal_teams_score_nothing():
    game = scripted("partnership", SIXES_GONE, "0-0", "2-2", "5-5", "3-3")
    assert (game.result.winners, game.scores) == ((), (0, 0, 0, 0))


@pytest.mark.parametrize(
    ("lays", "bonus"),
    [
        ("6-6 6-1@L 6-2@R 1-2@L", 25),
        ("6-6 6-1@L 6-2@R 1-3@L", 0),  # it fits one end
        ("6-6 6-1@L 1-3@L 3-3@L", 0),  # a double
        ("6-6 6-1@L 1-2@L 2-6@L", 25),
    ],
)
def test_a_capicua_is_going_out_with_a_tile_that_fits_two_different_ends(lays, bonus):
    assert scripted("partnership", lays, "4-0", "5-5", "5-0", "", capicua=25).scores[3] == 9 + bonus


@pytest.mark.parametrize("last", ["6-3@L", "6-6@L"])
def test_going_out_on_two_equal_ends_is_no_capicua(last):
    game = scripted("partnership", f"6-1 1-2@R 2-6@R {last}", "4-0", "5-5", "5-0", "", number=2, capicua=25)
    assert game.scores[3] == 9


def test_there_is_no_capicua_unless_the_table_asks():
    assert scripted("partnership", "6-6 6-1@L 6-2@R 1-2@L", "4-0", "5-5", "5-0", "").scores[3] == 9


def test_both_partners_win_the_match():
    assert Rules.named("partnership").target == 100
    assert match_after(out_at_once(target=3)).winners == (1, 3)
