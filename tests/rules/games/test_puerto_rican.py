import pytest

from p2pdomino.rules import Rules
from tests.rules.setups import SIXES_GONE, arranged, called, hand_sizes, legal, match_after, scripted

GAME = "puerto-rican"
PLAIN = "6-6 6-1@L 6-2@R 1-3@L"
TIED = "0-0", "2-2", "5-5", "3-3"


def test_four_take_seven_tiles_each_and_play_to_500():
    assert (hand_sizes(GAME), Rules.named(GAME).target) == ({4: 7}, 500)


def test_the_double_six_opens_the_first_round():
    game = arranged(GAME, "5-5", "1-0", "6-6 6-5", "2-0")
    assert (game.turn, legal(game)) == (2, {"6-6"})


def test_later_the_player_who_went_out_opens_with_any_tile():
    plan = match_after(scripted(GAME, PLAIN, "4-0", "5-5", "5-0", "")).plan()
    assert (plan.starter, plan.calls) == (3, ())


def test_the_winners_score_the_pips_in_all_four_hands():
    assert scripted(GAME, PLAIN, "4-0", "5-5", "5-0", "", number=5).scores == (0, 19, 0, 19)


@pytest.mark.parametrize(("house", "winners"), [({}, (1, 3)), ({"blocked": "player"}, (0, 2))])
def test_in_a_block_the_lighter_team_wins_or_the_lightest_player(house, winners):
    assert scripted(GAME, SIXES_GONE, "0-0", "2-2", "5-5", "1-1", **house).result.winners == winners


def test_the_blocker_opens_next_if_their_team_won():
    assert match_after(scripted(GAME, SIXES_GONE, "4-4", "2-2", "5-5", "0-0")).plan().starter == 1


def test_the_seat_after_the_blocker_opens_next_if_they_lost():
    assert match_after(scripted(GAME, SIXES_GONE, "0-0", "4-4", "2-2", "5-5")).plan().starter == 2


def test_equal_teams_score_nothing_and_the_same_player_opens_again():
    match = match_after(scripted(GAME, SIXES_GONE, *TIED))
    assert (match.totals, match.plan().starter, match.plan().calls) == ((0, 0, 0, 0), 0, ())


@pytest.mark.parametrize(("number", "prize"), [(1, 100), (2, 75), (3, 50), (4, 25), (5, 0)])
def test_the_winners_of_the_first_four_rounds_add_a_prize_in_a_block_too(number, prize):
    assert scripted(GAME, PLAIN, "4-0", "5-5", "5-0", "", number=number).scores[3] == 19 + prize
    assert scripted(GAME, SIXES_GONE, "0-0", "2-2", "5-5", "1-1", number=number).scores[3] == 16 + prize


def test_a_tied_round_uses_its_prize_up():
    game = match_after(scripted(GAME, SIXES_GONE, *TIED)).deal()
    while game.turn is not None:
        game.play(game.legal_moves()[0])
    assert [award.points for award in game.result.awards if award.reason.code == "early_round"] == [75]


@pytest.mark.parametrize(
    ("lays", "call"), [("6-6 6-1@L 6-2@R 1-2@L", "¡Capicú!"), ("6-6 6-1@L 1-0@L 0-0@L", "¡Chuchazo!")]
)
def test_going_out_with_a_capicu_or_a_chuchazo_adds_100(lays, call):
    game = scripted(GAME, lays, "4-0", "5-5", "5-0", "", number=5)
    assert (game.scores[3], called(game)) == (119, [call])


def test_a_table_may_play_without_either_kind_of_bonus():
    assert scripted(GAME, "6-6 6-1@L 6-2@R 1-2@L", "4-0", "5-5", "5-0", "", bonuses=False).scores[3] == 19
