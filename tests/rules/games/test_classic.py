import pytest

from p2pdomino.errors import BadInput
from p2pdomino.rules import Match, Round, Rules
from tests.rules.setups import (
    SIXES_GONE,
    all_but,
    arranged,
    ends,
    hand_sizes,
    legal,
    match_after,
    play,
    refusal,
    scripted,
)


def test_it_has_28_tiles_and_two_to_seven_players():
    rules = Rules.named("classic")
    assert (len(rules.tiles), rules.players) == (28, (2, 3, 4, 5, 6, 7))


def test_a_lot_picks_the_starter_of_every_round():
    match = match_after(arranged("classic", "6-6", "1-1", moves="6-6", rounds=2))
    assert Match(match.rules, 2).plan().starter is None
    assert match.plan().starter is None
    assert {Round.deal(match.rules, 3, seed).turn for seed in range(30)} == {0, 1, 2}


def test_hands_are_seven_for_two_five_for_three_to_five_and_four_for_more():
    assert hand_sizes("classic") == {2: 7, 3: 5, 4: 5, 5: 5, 6: 4, 7: 4}


def test_a_hand_size_is_for_everyone_and_limits_the_players():
    assert hand_sizes("classic", hand_size=6) == {2: 6, 3: 6, 4: 6}


def test_a_size_that_needs_more_than_28_tiles_is_refused():
    with pytest.raises(BadInput, match="5 hands of 6 need 30 tiles"):
        Round.deal(Rules.named("classic", hand_size=6), 5)


@pytest.mark.parametrize("size", [3, 8])
def test_a_hand_is_four_to_seven_tiles(size):
    with pytest.raises(BadInput, match="from 4 to 7"):
        Rules.named("classic", hand_size=size)


def test_the_starter_lays_the_heaviest_tile_of_their_own_hand():
    game = arranged("classic", "6-6 6-5", "3-3 5-2 1-0", starter=1)
    assert (game.turn, legal(game)) == (1, {"5-2"})
    assert str(refusal(game, "3-3")) == "You must open with your heaviest tile: 5-2."


def test_the_starter_picks_among_equally_heavy_tiles():
    assert legal(arranged("classic", "6-2 4-4 5-3 1-0", "6-6")) == {"6-2", "4-4", "5-3"}


@pytest.mark.parametrize("move", ["draw", "pass"])
def test_the_starter_may_not_draw_or_pass_first(move):
    assert refusal(arranged("classic", "6-2 1-0", "6-6"), move).code == "must_play"


def test_the_line_has_two_ends_and_doubles_are_ordinary_tiles():
    game = scripted("classic", "6-3 3-3@R 3-1@R", "0-0", "2-2")
    assert (game.turn, ends(game)) == (1, "L=6 R=1")


def test_a_player_may_draw_even_when_able_to_play():
    assert legal(scripted("classic", "6-6", "0-0", "6-1")) == {"6-1@L", "draw"}


def test_without_voluntary_draw_a_player_who_can_play_must():
    game = scripted("classic", "6-6", "0-0", "6-1", voluntary_draw=False)
    assert legal(game) == {"6-1@L"}
    assert refusal(game, "draw").code == "must_play"


@pytest.mark.parametrize(("held", "voluntary"), [("6-1", True), ("1-1", False)])
def test_after_drawing_a_player_may_lay_that_tile_or_pass(held, voluntary):
    game = play(scripted("classic", "6-6", "0-0", held, boneyard="6-2", voluntary_draw=voluntary), "draw")
    assert legal(game) == {"6-2@L", "pass"}
    assert refusal(game, held).code == "only_drawn"


def test_a_player_draws_only_one_tile():
    game = play(scripted("classic", "6-6", "0-0", "6-1", boneyard="2-2"), "draw")
    assert legal(game) == {"pass"}
    assert str(refusal(game, "draw")) == "You have drawn already: pass."


def test_the_choice_is_theirs_even_if_it_was_the_last_tile_of_the_boneyard():
    game = scripted("classic", "6-6", all_but("classic", "6-6 6-1 6-2"), "6-1", boneyard="6-2")
    assert legal(play(game, "draw")) == {"6-2@L", "pass"}


def test_nobody_passes_without_drawing():
    assert refusal(scripted("classic", "6-6", "0-0", "1-1"), "pass").code == "must_draw"
    assert refusal(scripted("classic", "6-6", "0-0", "6-1"), "pass").code == "must_play"


def test_with_an_empty_boneyard_a_player_who_can_play_must():
    game = scripted("classic", "6-6", all_but("classic", "6-6 6-1"), "6-1")
    assert legal(game) == {"6-1@L"}
    assert str(refusal(game, "draw")) == "The boneyard is empty: lay 6-1."


def test_with_an_empty_boneyard_a_player_who_cannot_play_passes():
    assert legal(scripted("classic", "6-6", all_but("classic", "6-6 1-1"), "1-1")) == {"pass"}


def test_passes_by_choice_do_not_block_the_round():
    game = scripted("classic", "6-6", all_but("classic", "6-6 6-1 2-2 3-3"), "6-1")
    assert legal(play(game, "draw pass draw pass")) == {"6-1@L"}


def test_the_round_is_blocked_as_soon_as_no_unplayed_tile_fits_and_the_lightest_hand_wins():
    game = scripted("classic", SIXES_GONE, "5-5", "1-1 2-0")
    assert (game.turn, game.result.blocked, game.result.winners, game.scores) == (None, True, (1,), (0, 1))
    assert game.view(0).boneyard == 15


def test_equal_hands_share_the_win():
    game = scripted("classic", SIXES_GONE, "2-2", "0-0 3-1", "5-5")
    assert (game.result.winners, game.scores) == ((0, 1), (1, 1, 0))


def test_the_lightest_tile_can_break_a_tie_among_the_lightest_hands():
    game = scripted("classic", SIXES_GONE, "2-2", "1-1 2-0", "5-5 0-0", tie="lightest_tile")
    assert game.result.winners == (1,)


def test_equally_light_tiles_still_share_the_win():
    assert scripted("classic", SIXES_GONE, "2-2", "3-1", tie="lightest_tile").result.winners == (0, 1)


def test_an_empty_hand_wins_alone_even_against_only_the_double_blank():
    game = arranged("classic", "6-6", "0-0", moves="6-6")
    assert (game.turn, game.result.winners, game.result.blocked, game.scores) == (None, (0,), False, (1, 0))


def test_a_last_tile_that_also_blocks_the_line_is_going_out():
    result = scripted("classic", SIXES_GONE, "0-0", "").result
    assert (result.winners, result.blocked) == ((1,), False)


def test_a_match_is_one_round():
    match = match_after(arranged("classic", "6-6", "0-0", moves="6-6"))
    assert (match.over, match.winners) == (True, (0,))


def test_with_more_rounds_most_points_wins_and_a_tie_is_shared():
    def won_by(seat, rounds):
        game = arranged("classic", "6-6", "5-5", starter=seat, rounds=rounds)
        game.play(game.legal_moves()[0])
        return game

    assert not match_after(won_by(1, 3), won_by(1, 3)).over
    assert match_after(won_by(1, 3), won_by(0, 3), won_by(1, 3)).winners == (1,)
    assert match_after(won_by(1, 2), won_by(0, 2)).winners == (0, 1)
