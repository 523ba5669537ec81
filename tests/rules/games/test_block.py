import pytest

from p2pdomino.rules import Round, Tile
from tests.rules.setups import SIXES_GONE, arranged, hand_sizes, legal, match_after, play, refusal, scripted


def test_two_players_take_seven_tiles_and_three_or_four_take_five():
    assert hand_sizes("block") == {2: 7, 3: 5, 4: 5}


@pytest.mark.parametrize("number", [1, 2])
def test_the_highest_double_opens_every_round(number):
    game = arranged("block", "6-5 1-1", "2-2 0-0", number=number)
    assert (game.turn, legal(game)) == (1, {"2-2"})


def test_with_no_double_dealt_the_heaviest_tile_opens():
    assert arranged("block", "6-1 1-0", "5-4").opener == (1, Tile(5, 4))


def test_among_equally_heavy_tiles_the_larger_half_opens():
    assert arranged("block", "5-4", "6-3").opener == (1, Tile(6, 3))


def test_a_player_who_can_play_must():
    assert refusal(scripted("block", "6-6", "0-0", "6-1"), "pass").code == "must_play"


def test_the_rest_of_the_set_is_never_used():
    game = scripted("block", "6-6", "0-0", "1-1")
    assert legal(game) == {"pass"}
    assert str(refusal(game, "draw")) == "Nobody draws in this game: pass."


def test_the_round_is_blocked_when_everyone_has_passed_in_a_row():
    game = play(scripted("block", "6-6", "1-0", "2-2", "3-3"), "pass pass")
    assert game.result is None
    assert play(game, "pass").result.blocked


def test_a_tile_between_passes_starts_their_count_again():
    game = arranged("block", "6-6 6-1 0-0", "2-2", moves="6-6 pass 6-1@L pass")
    assert game.turn == 0


def test_nobody_has_to_pass_once_no_unplayed_tile_fits():
    assert scripted("block", SIXES_GONE, "1-1", "2-2").result.blocked


def test_the_winner_scores_the_others_pips_less_their_own():
    assert arranged("block", "6-6", "5-4", "2-1", moves="6-6").scores == (12, 0, 0)
    assert scripted("block", SIXES_GONE, "5-5", "1-1", "3-0").scores == (0, 11, 0)


def test_equal_lightest_hands_score_nothing():
    game = scripted("block", SIXES_GONE, "2-2", "3-1 0-0", "5-5")
    assert (game.result.winners, game.scores) == ((), (0, 0, 0))


def test_the_lightest_tile_can_break_the_tie():
    assert scripted("block", SIXES_GONE, "2-2", "3-1 0-0", "5-5", tie="lightest_tile").scores == (0, 10, 0)


def test_a_win_may_be_worth_nothing_but_never_less():
    game = scripted("block", SIXES_GONE, "2-2", "3-1 0-0", tie="lightest_tile")
    assert (game.result.winners, game.scores) == ((1,), (0, 0))


def test_the_match_goes_to_100():
    thirty, forty = (
        arranged("block", "6-6", left, moves="6-6") for left in ("6-5 6-4 5-4", "6-5 6-4 5-4 5-5")
    )
    assert not match_after(thirty, thirty, thirty).over
    assert match_after(thirty, thirty, forty).winners == (0,)


def test_a_table_may_choose_its_target():
    assert match_after(arranged("block", "6-6", "5-4", moves="6-6", target=9)).over


def test_one_pass_after_a_blocked_round_does_not_block_the_next():
    plan = match_after(play(scripted("block", "6-6", "1-0", "2-2"), "pass pass")).plan()
    hands = [Tile(6, half) for half in range(7)]
    game = Round.dealt(plan, hands + [tile for tile in plan.tiles if tile not in hands], 0)
    assert play(game, "6-6 pass").turn == 0
