import pytest

from p2pdomino.rules import Tile
from tests.rules.setups import (
    SIXES_GONE,
    all_but,
    arranged,
    hand_sizes,
    legal,
    match_after,
    play,
    refusal,
    scripted,
)


def test_hands_are_as_in_block():
    assert hand_sizes("draw") == {2: 7, 3: 5, 4: 5}


def test_a_player_who_cannot_play_draws_until_a_tile_fits_and_lays_it():
    game = scripted("draw", "6-6", "0-0", "1-1", boneyard="2-2 3-3 6-4")
    for _ in range(3):
        assert legal(game) == {"draw"}
        game.play("draw")
    assert (game.turn, legal(game)) == (1, {"6-4@L"})


def test_a_player_who_can_play_may_not_draw():
    assert refusal(scripted("draw", "6-6", "0-0", "6-1"), "draw").code == "must_play"


def test_with_voluntary_draw_a_player_may_go_on_drawing_but_not_pass():
    game = scripted("draw", "6-6", "0-0", "6-1", boneyard="6-2", voluntary_draw=True)
    assert legal(play(game, "draw")) == {"6-1@L", "6-2@L", "draw"}


def test_a_player_who_empties_the_boneyard_in_vain_passes():
    game = scripted("draw", "6-6", all_but("draw", "6-6 1-1 2-2"), "1-1")
    assert legal(play(game, "draw")) == {"pass"}


def test_a_reserve_of_two_is_never_drawn():
    game = scripted("draw", "6-6", all_but("draw", "6-6 1-1 2-2 6-1 6-2"), "1-1", boneyard="2-2", reserve=2)
    assert legal(play(game, "draw")) == {"pass"}
    assert str(refusal(game, "draw")) == "The last 2 tiles are never drawn: pass."


def test_the_round_is_blocked_when_the_only_tile_that_fits_is_in_the_reserve():
    lays = SIXES_GONE.replace("6-4@R 4-5@R 5-6@R", "")
    game = scripted("draw", lays, all_but("draw", lays, "1-1 6-4 6-5"), "1-1", reserve=2)
    assert play(game, "pass pass").result.blocked


@pytest.mark.parametrize(("reserve", "draws"), [(0, 16), (2, 14)])
def test_on_a_dead_line_the_next_player_still_draws_all_that_may_be_drawn(reserve, draws):
    game = scripted("draw", SIXES_GONE, "0-0", "5-5", reserve=reserve)
    for _ in range(draws):
        assert (game.turn, legal(game)) == (0, {"draw"})
        game.play("draw")
    assert (game.result.blocked, game.result.winners) == (True, (1,))


def test_the_highest_double_opens_the_first_round():
    assert arranged("draw", "6-5", "1-1 2-0").opener == (1, Tile(1, 1))


def test_the_last_winner_opens_later_rounds_with_any_tile():
    plan = match_after(arranged("draw", "1-0", "6-6", moves="6-6")).plan()
    assert (plan.starter, plan.calls) == (1, ())
    assert legal(arranged("draw", "6-6", "1-0 5-5", starter=1, number=2)) == {"1-0", "5-5"}


def test_after_a_tie_the_highest_double_opens():
    rest = all_but("draw", SIXES_GONE, "2-2 3-1")
    tied = scripted("draw", SIXES_GONE, "2-2", "3-1", rest)
    assert tied.result.winners == ()
    assert match_after(tied).plan().calls[:2] == (Tile(6, 6), Tile(5, 5))


def test_the_winner_scores_the_others_pips_towards_100():
    game = arranged("draw", "6-6", "5-4", "2-1", moves="6-6")
    assert (game.scores, game.view(0).rules.target) == ((12, 0, 0), 100)


def test_a_table_may_give_a_tie_to_the_lightest_tile():
    left = ("2-2 0-0", "3-1")
    rest = all_but("draw", SIXES_GONE, *left)
    assert scripted("draw", SIXES_GONE, *left, rest).result.winners == ()
    # The set has 168 pips: 78 are on the table, and 4 in the winner's own hand.
    assert scripted("draw", SIXES_GONE, *left, rest, tie="lightest_tile").scores == (86 - 4, 0, 0)
