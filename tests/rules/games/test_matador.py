import pytest

from p2pdomino.rules import Rules, Tile
from tests.rules.setups import arranged, ends, hand_sizes, legal, match_after, play, refusal, scripted


def test_two_three_or_four_take_seven_six_or_five_tiles_and_play_to_100():
    assert (hand_sizes("matador"), Rules.named("matador").target) == ({2: 7, 3: 6, 4: 5}, 100)


def test_every_round_opens_with_the_highest_double():
    assert legal(arranged("matador", "6-5", "3-3 1-1", number=2)) == {"3-3"}
    assert match_after(scripted("matador", "6-6", "", "1-1")).plan().calls[0] is Tile(6, 6)


def test_the_half_laid_and_the_end_add_up_to_seven_and_the_other_half_then_shows():
    game = scripted("matador", "6-6", "2-2", "4-1 6-5")
    assert legal(game) == {"1-4@L"}
    assert ends(play(game, "1-4@L")) == "L=4 R=6"


def test_a_matching_half_does_not_fit_and_the_refusal_says_what_would():
    error = refusal(scripted("matador", "6-6", "2-2", "4-1 6-5"), "6-5")
    assert str(error) == "6-5 fits no open end: you need a 1 or a matador."


def test_doubles_are_ordinary_tiles():
    game = scripted("matador", "6-6 1-1@L", "6-2 3-3", "2-2")
    assert (ends(game), legal(game)) == ("L=1 R=6", {"6-2@L"})


@pytest.mark.parametrize(
    ("tile", "ways"), [("6-1", "1-6 6-1"), ("5-2", "2-5 5-2"), ("4-3", "3-4 4-3"), ("0-0", "0-0")]
)
def test_a_matador_goes_on_any_end_either_way_round(tile, ways):
    game = scripted("matador", "6-6 1-5@L", f"{tile} 4-4", "3-3")
    assert legal(game) == {f"{way}@{end}" for way in ways.split() for end in "LR"}


def test_only_a_matador_fits_a_blank():
    game = scripted("matador", "6-6 1-0@L", "6-0 5-0 4-3", "3-3")
    assert {move for move in legal(game) if move.endswith("L")} == {"3-4@L", "4-3@L"}


def test_a_player_who_cannot_play_draws_until_they_can():
    game = scripted("matador", "6-6", "2-2", "3-3", boneyard="6-5 2-1")
    assert legal(play(game, "draw")) == {"draw"}
    assert legal(play(game, "draw")) == {"1-2@L"}


def test_the_winner_scores_the_other_hands_less_their_own():
    assert scripted("matador", "6-6 1-4@L", "5-5", "", "3-2").scores == (0, 15, 0)


def test_the_round_is_blocked_by_two_blanks_when_the_matadors_are_gone():
    game = scripted("matador", "6-6 1-6@L 2-5@L 3-4@L 0-0@L 1-0@R", "1-1", "2-2", reserve=2)
    while game.turn is not None:
        game.play("draw")
    assert (game.result.blocked, game.result.winners, game.view(0).boneyard) == (True, (1,), 2)


def test_a_table_may_draw_by_choice():
    assert legal(scripted("matador", "6-6", "2-2", "4-1", voluntary_draw=True)) == {"1-4@L", "draw"}
