import pytest

from p2pdomino.rules import Rules
from tests.rules.setups import SIXES_GONE, arranged, called, hand_sizes, legal, match_after, play, scripted

CAPICUA = "6-6 6-1@L 6-2@R 1-2@L"


def corrido(**options):
    """Only seat 0 holds a 6 or a 1, and the others have passed on its second tile."""
    hands = "6-6 6-1 1-0 5-5", "6-2 2-2", "2-3 3-3", "3-6 4-4"
    moves = "6-6 6-2@R 2-3@R 3-6@R 6-1@L pass pass pass"
    return arranged("dominican", *hands, moves=moves, **options)


def test_four_take_seven_tiles_each_and_play_as_two_teams_to_200():
    rules = Rules.named("dominican")
    assert (hand_sizes("dominican"), rules.teams(4), rules.target) == ({4: 7}, ((0, 2), (1, 3)), 200)


def test_the_double_six_opens_the_first_round():
    game = arranged("dominican", "5-5", "1-0", "6-6 6-5", "2-0")
    assert (game.turn, legal(game)) == (2, {"6-6"})


def test_later_the_last_rounds_winner_opens_with_any_tile():
    plan = match_after(scripted("dominican", CAPICUA, "4-0", "5-5", "5-0", "")).plan()
    assert (plan.starter, plan.calls) == (3, ())


def test_the_winners_score_the_pips_in_all_four_hands():
    assert scripted("dominican", "6-6 6-1@L 6-2@R 1-3@L", "4-0", "5-5", "5-0", "").scores == (0, 19, 0, 19)


@pytest.mark.parametrize(("house", "bonus"), [({}, 25), ({"bonus": 30}, 30), ({"bonus": 0}, 0)])
def test_a_capicua_adds_the_bonus(house, bonus):
    game = scripted("dominican", CAPICUA, "4-0", "5-5", "5-0", "", **house)
    assert (game.scores[3], called(game)) == (19 + bonus, ["¡Capicúa!"] if bonus else [])


def test_a_pase_corrido_is_paid_as_the_next_tile_is_laid():
    game = corrido()
    assert game.scores == (0, 0, 0, 0)
    assert (play(game, "1-0@L").scores, called(game)) == ((25, 0, 25, 0), ["¡Pase corrido!"])


def test_two_passes_are_no_pase_corrido():
    hands = "6-6 6-1 5-5", "6-2 2-2", "2-3 3-3", "3-6 1-0 4-4"
    game = arranged("dominican", *hands, moves="6-6 6-2@R 2-3@R 3-6@R 6-1@L pass pass 1-0@L")
    assert game.scores == (0, 0, 0, 0)


def test_a_pase_de_salida_is_paid_as_the_openers_partner_lays_a_tile():
    game = arranged("dominican", "6-6 0-0", "1-1", "6-2 3-3", "4-4", moves="6-6 pass")
    assert game.scores == (0, 0, 0, 0)
    assert (play(game, "6-2").scores, called(game)) == ((25, 0, 25, 0), ["¡Pase de salida!"])


def test_there_is_no_pase_de_salida_if_the_partner_passes_too():
    game = arranged("dominican", "6-6 0-0", "1-1", "3-3", "6-2 4-4", moves="6-6 pass pass 6-2")
    assert game.scores == (0, 0, 0, 0)


def test_a_pass_on_a_later_tile_is_no_pase_de_salida():
    game = arranged("dominican", "6-6 0-0", "6-1 1-1", "3-3", "6-2 4-4", moves="6-6 6-1 pass 6-2")
    assert game.scores == (0, 0, 0, 0)


def test_three_passes_on_the_opening_tile_pay_one_pase_corrido():
    game = arranged("dominican", "6-6 6-0 0-0", "1-1", "3-3", "4-4", moves="6-6 pass pass pass 6-0")
    assert (game.scores, called(game)) == ((25, 0, 25, 0), ["¡Pase corrido!"])


def test_a_bonus_for_passes_is_kept_by_the_team_that_loses_the_round():
    game = arranged("dominican", "6-6 0-0", "1-1", "6-2 3-3", "2-4", moves="6-6 pass 6-2 2-4")
    assert (game.result.winners, game.scores) == ((1, 3), (25, 8, 25, 8))


@pytest.mark.parametrize(("total", "paid"), [(174, 25), (175, 0), (190, 0)])
def test_a_bonus_for_passes_is_not_paid_if_it_would_bring_its_team_to_the_target(total, paid):
    game = play(corrido(totals=(total, 0, total, 0)), "1-0@L")
    assert (game.scores[0], game.turn) == (paid, 1)


def test_a_capicua_may_reach_the_target():
    game = scripted("dominican", CAPICUA, "4-0", "5-5", "5-0", "", totals=(0, 170, 0, 170))
    assert game.scores[3] == 44


@pytest.mark.parametrize(
    ("left", "winner"),
    [
        (("0-0", "3-3", "4-4", "5-5"), 1),
        (("5-5", "3-3", "2-2", "0-0"), 2),
        (("0-0", "3-3", "4-2", "1-1"), 1),  # the blocker wins a tie
    ],
)
def test_in_a_block_the_blocker_compares_hands_with_the_next_seat_alone(left, winner):
    game = scripted("dominican", SIXES_GONE, *left)
    assert (game.result.won_by, match_after(game).plan().starter) == (winner, winner)
    assert (game.scores[winner], called(game)) == (sum(int(a) + int(b) for a, _, b in left), ["¡Tranque!"])


@pytest.mark.parametrize(("blocked", "winners"), [("next", (1, 3)), ("player", (0, 2)), ("team", (1, 3))])
def test_a_table_may_compare_every_player_or_the_teams(blocked, winners):
    game = scripted("dominican", SIXES_GONE, "0-0", "2-2", "5-5", "1-1", blocked=blocked)
    assert game.result.winners == winners


@pytest.mark.parametrize(
    ("blocked", "left"), [("player", ("1-1", "5-5", "4-4", "2-0")), ("team", ("0-0", "2-2", "5-5", "3-3"))]
)
def test_a_tie_across_teams_always_goes_to_the_blockers(blocked, left):
    assert scripted("dominican", SIXES_GONE, *left, blocked=blocked).result.winners == (1, 3)


def test_between_partners_with_equal_hands_the_first_from_the_opener_wins():
    game = scripted("dominican", SIXES_GONE, "1-1", "5-5", "2-0", "4-4", blocked="player")
    assert game.result.won_by == 0


def test_going_out_comes_before_a_block():
    result = scripted("dominican", SIXES_GONE, "0-0", "", "1-1", "5-5").result
    assert (result.blocked, result.won_by, result.scores[1]) == (False, 1, 12 + 25)
