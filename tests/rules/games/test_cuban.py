from p2pdomino.rules import Round, Rules, Tile
from tests.rules.setups import arranged, match_after


def blocked(*left, **house):
    """Seat 1 opens with 9-9, and nobody holds another 9."""
    return arranged("cuban", left[0], f"9-9 {left[1]}", *left[2:], moves="9-9 pass pass pass pass", **house)


def test_four_players_take_ten_of_the_double_nine_set_and_15_are_never_used():
    view = Round.deal(Rules.named("cuban"), 4, seed=1).view(0)
    assert (view.counts, view.boneyard, view.drawable) == ((10, 10, 10, 10), 15, 0)


def test_the_highest_double_opens_the_first_round():
    assert arranged("cuban", "9-8", "3-3", "7-7", "1-0").opener == (2, Tile(7, 7))


def test_if_blocked_the_lightest_player_wins_for_their_team():
    game = blocked("8-8", "2-2", "0-0", "1-1")
    assert (game.result.winners, game.scores) == ((0, 2), (6, 0, 6, 0))


def test_a_table_may_let_the_lighter_team_win():
    assert blocked("8-8", "2-2", "0-0", "1-1", blocked="team").scores == (0, 16, 0, 16)


def test_a_tie_across_teams_scores_nothing():
    assert blocked("8-8", "5-5", "2-0", "1-1").scores == (0, 0, 0, 0)


def test_a_tie_between_partners_still_wins():
    assert blocked("2-0", "5-5", "1-1", "2-2").scores == (14, 0, 14, 0)


def test_the_last_winner_opens_with_any_tile():
    plan = match_after(blocked("8-8", "2-2", "0-0", "1-1")).plan()
    assert (plan.starter, plan.calls) == (2, ())


def test_after_a_tie_the_same_opener_opens_with_any_tile():
    plan = match_after(blocked("8-8", "5-5", "2-0", "1-1")).plan()
    assert (plan.starter, plan.calls) == (1, ())


def test_it_takes_the_house_rules_of_partnership():
    game = blocked("1-0", "2-2", "3-3", "4-4", lead="rotate", count="all")
    assert (game.scores[0], match_after(game).plan().starter) == (19, 2)


def test_the_target_is_100():
    assert Rules.named("cuban").target == 100


def test_a_capicua_adds_its_bonus():
    moves = "9-9 9-8@R 9-7@L pass 8-7@R"
    game = arranged("cuban", "9-9 8-7", "9-8 1-0", "9-7 0-0", "2-2", moves=moves, capicua=25)
    assert game.scores == (1 + 4 + 25, 0, 1 + 4 + 25, 0)
