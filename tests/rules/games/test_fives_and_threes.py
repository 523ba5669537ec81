import pytest

from p2pdomino.rules import Match, Rules
from tests.rules.setups import arranged, called, hand_sizes, legal, match_after, play, refusal, scripted

GAME = "fives-and-threes"


def test_two_take_seven_tiles_and_more_take_five():
    assert hand_sizes(GAME) == {2: 7, 3: 5, 4: 5}


def test_only_four_play_as_teams():
    assert [len(Rules.named(GAME).teams(players)) for players in (2, 3, 4)] == [2, 3, 2]


def test_nothing_is_drawn():
    assert refusal(scripted(GAME, "6-1", "0-0", "2-2"), "draw").code == "no_draw"


def test_a_lot_picks_the_first_opener_and_any_tile_opens():
    assert Match(GAME, 3).plan().starter is None
    assert legal(arranged(GAME, "6-6", "2-1 4-4", starter=1)) == {"2-1", "4-4"}


def test_the_lead_moves_on_one_seat_a_round():
    assert match_after(scripted(GAME, "6-1 1-2@R 2-4@R", "0-0", "1-1", "")).plan().starter == 1


@pytest.mark.parametrize(
    ("lays", "points"),
    [
        ("6-3", 3),
        ("5-5", 2),
        ("6-6", 4),
        ("4-3", 0),
        ("0-0", 0),
        ("6-6 6-3@L", 8),  # 15: five threes and three fives
        ("6-6 6-0@L", 4),
        ("4-3 3-3@R", 2),
        ("4-4 4-2@L 4-1@R", 1),  # the covered double counts nothing, and grows no arms
    ],
)
def test_a_third_and_a_fifth_of_the_count_of_the_ends_are_scored(lays, points):
    game = scripted(GAME, lays, "2-2", "1-1")
    last = len(lays.split()) - 1
    assert sum(award.points for award in game.view(0).awards if award.move == last) == points
    assert [end.name for end in game.view(0).ends] == ["L", "R"]


@pytest.mark.parametrize(("chip", "points"), [(1, 4), (0, 3)])
def test_chipping_out_scores_1_more_and_ends_the_round(chip, points):
    game = scripted(GAME, "6-3", "", "6-6", chip=chip)
    assert (game.result.scores, called(game)) == ((points, 0), ["Chipped out!"] * chip)


def test_in_teams_the_round_goes_on_until_both_partners_are_out_and_only_the_second_earns_the_point():
    game = arranged(GAME, "6-1", "1-2 5-5", "2-4 4-1", "6-0 3-3", moves="6-1 1-2@R 2-4@R 6-0@L")
    assert (game.turn, game.scores) == (1, (2, 0, 2, 0))
    play(game, "pass 4-1@R")
    assert (game.result.winners, game.scores) == ((0, 2), (3, 0, 3, 0))


def test_in_teams_those_who_are_left_can_block_the_round():
    game = arranged(GAME, "6-1", "5-5", "4-4", "3-3", moves="6-1 pass pass")
    assert game.turn == 3
    assert play(game, "pass").result.blocked


def test_a_block_scores_nothing_and_hands_are_never_counted():
    result = arranged(GAME, "6-3 0-0", "5-5", moves="6-3 pass pass").result
    assert (result.blocked, result.winners, result.scores) == (True, (), (3, 0))


def test_the_match_ends_the_moment_that_61_is_hit():
    result = scripted(GAME, "6-3", "6-0", "6-6", totals=(58, 0)).result
    assert (result.cut_short, result.winners, result.scores) == (True, (0,), (3, 0))


def test_a_move_that_would_pass_61_scores_nothing():
    game = scripted(GAME, "6-3", "6-0", "6-6", totals=(59, 0))
    assert (game.scores, game.turn) == ((0, 0), 1)
    assert str(game.view(0).awards[0].phrase) == "0 (threes, unpaid so near the target: 6 + 3)"


@pytest.mark.parametrize(("total", "points"), [(57, 4), (58, 0), (60, 0)])
def test_the_chip_counts_towards_passing_it(total, points):
    assert scripted(GAME, "6-3", "", "6-6", totals=(total, 0)).result.scores == (points, 0)


def test_points_from_earlier_in_the_round_count_towards_passing_it():
    assert scripted(GAME, "6-3 3-1@R 1-0@R", "5-5", "4-4", totals=(57, 0)).scores == (3, 0)


def test_a_table_may_let_the_target_be_passed():
    result = scripted(GAME, "6-3", "6-0", "6-6", totals=(59, 0), exact=False).result
    assert (result.cut_short, result.scores) == (True, (3, 0))
