from itertools import pairwise

import pytest

from p2pdomino.events import Moved, RoundOver
from p2pdomino.rules import PASS, Match, Round, Rules, Tile
from p2pdomino.testing import Table
from tests.rules.setups import (
    SIXES_GONE,
    arranged,
    called,
    hand_sizes,
    legal,
    next_round,
    play,
    refusal,
    scripted,
)

# Every 6 and every 5 but 6-5, with a 6 and a 5 at the ends. Seat 0 lays the key, as the 17th tile.
BEFORE_THE_KEY = (
    "6-6 6-0@R 0-1@R 1-6@R 6-2@R 2-3@R 3-6@R 6-4@R 4-5@R 5-5@R 5-0@R 0-2@R 2-5@R 5-1@R 1-3@R 3-5@R"
)
LOOSE_KEY = "6-6 6-1@L 6-2@R 1-2@L"


def won_in(match, seat, last="1-3@L"):
    """The match's next round, in which this seat goes out with the fourth tile."""
    left = ["0-0", "4-4", "5-5"]
    game = next_round(match, f"6-6 6-1@L 6-2@R {last}", *left, "", first=(seat + 1) % 4)
    match.add(game.result)
    return game


def after(story, **house):
    """A match after rounds won by these seats, tied (t), or won by seat 0 on a loose key (k)."""
    match = Match(Rules.named("jamaican", **house), 4)
    for step in story:
        if step == "t":
            match.add(scripted("jamaican", SIXES_GONE, "1-1", "2-0", "5-5", "4-4", **house).result)
        else:
            won_in(match, *((0, "1-2@L") if step == "k" else (int(step),)))
    return match


def test_four_take_seven_tiles_each_and_play_to_six():
    assert (hand_sizes("jamaican"), Rules.named("jamaican").target) == ({4: 7}, 6)


@pytest.mark.parametrize("story", ["", "0t", "01"], ids=["first", "tie", "wipe"])
def test_the_double_six_poses_the_first_round_after_a_tie_and_after_a_wipe(story):
    assert after(story).plan().calls[0] is Tile(6, 6)


def test_the_player_who_must_pose_may_not_pass():
    assert legal(arranged("jamaican", "5-5", "1-0", "6-6 6-5", "2-0")) == {"6-6"}


def test_otherwise_the_last_rounds_winner_opens_with_any_tile():
    plan = after("2").plan()
    assert (plan.starter, plan.calls) == (2, ())


def test_the_winner_may_leave_the_opening_to_their_partner_who_then_must():
    game = arranged("jamaican", "5-5", "1-0 3-3", "6-6", "2-0 4-1", starter=1, number=2)
    assert legal(game) == {"1-0", "3-3", "pass"}
    assert (play(game, "pass").turn, legal(game)) == (3, {"2-0", "4-1"})
    assert refusal(game, "pass").code == "must_play"
    assert play(game, "2-0").turn == 0


def test_in_a_block_the_lightest_player_wins_for_their_team():
    assert scripted("jamaican", SIXES_GONE, "0-0", "2-2", "5-5", "1-1").scores == (1, 0, 1, 0)


def test_if_opponents_share_the_lightest_hand_the_round_is_tied():
    assert scripted("jamaican", SIXES_GONE, "1-1", "2-0", "5-5", "4-4").result.winners == ()


def test_partners_who_share_the_lightest_hand_win():
    assert scripted("jamaican", SIXES_GONE, "1-1", "4-4", "2-0", "5-5").result.winners == (0, 2)


@pytest.mark.parametrize(
    ("story", "total"),
    [("0", 1), ("t0", 2), ("tt0", 2), ("t00", 3), ("100", 2), ("1100", 1), ("k", 2), ("tk", 2), ("10k", 2)],
)
def test_a_round_is_worth_2_and_never_more_after_a_tie_or_the_wipe_of_a_lead_of_1_or_on_the_key(story, total):
    assert after(story, key="loose").totals == (total, 0, total, 0)


@pytest.mark.parametrize(("key", "worth"), [("strict", 2), ("loose", 2), ("off", 1)])
def test_the_key_fits_both_ways_while_no_other_unplayed_tile_fits_either_end(key, worth):
    game = scripted("jamaican", f"{BEFORE_THE_KEY} 5-6@R", "", "1-1", "2-2", "3-3", key=key)
    assert (game.scores[0], called(game)) == (worth, ["The key!"] * (worth - 1))


@pytest.mark.parametrize(("key", "worth"), [("strict", 1), ("loose", 2)])
def test_a_loose_key_drops_that_last_condition(key, worth):
    assert scripted("jamaican", LOOSE_KEY, "4-0", "5-5", "5-0", "", key=key).scores[3] == worth


def test_a_key_that_blocks_without_going_out_is_worth_no_more():
    game = scripted("jamaican", f"{BEFORE_THE_KEY} 5-6@R", "0-0", "1-1", "2-2", "3-3")
    assert (game.result.blocked, game.scores[0]) == (True, 1)


def test_if_the_losers_have_points_both_totals_are_wiped():
    match = after("000")
    game = won_in(match, 1)
    assert (match.totals, game.scores, called(game)) == ((0, 0, 0, 0), (-3, 0, -3, 0), ["Back to zero!"])


def test_six_to_nothing_is_six_love():
    match = after("00000")
    assert (called(won_in(match, 2)), match.over, match.winners) == (["Six-love!"], True, (0, 2))


def test_first_to_six_has_no_wipes():
    match = after("1100000", match="first_to_six")
    assert (called(won_in(match, 0)), match.totals, match.over) == ([], (6, 2, 6, 2), True)


def test_a_match_can_pass_200_rounds():
    match = after("01" * 110)
    assert (match.over, match.number > 200) == (False, True)


def test_cut_throat_deals_14_9_or_7_tiles_and_three_play_without_the_double_blank():
    rules = Rules.named("jamaican", teams=False)
    assert hand_sizes("jamaican", teams=False) == {2: 14, 3: 9, 4: 7}
    assert [Tile(0, 0) in Match(rules, players).plan().tiles for players in (2, 3, 4)] == [True, False, True]
    assert "left out" in str(refusal(Round.deal(rules, 3, seed=1), "0-0"))


def test_in_cut_throat_the_winner_opens_and_has_nobody_to_leave_it_to():
    assert after("2", teams=False).plan().starter == 2
    assert legal(arranged("jamaican", "5-5", "1-0", starter=1, number=2, teams=False)) == {"1-0"}


def test_in_cut_throat_any_tie_for_the_lightest_hand_ties_the_round():
    assert scripted("jamaican", SIXES_GONE, "1-1", "4-4", "2-0", "5-5", teams=False).result.winners == ()


@pytest.mark.parametrize(
    ("story", "totals"),
    [("012", (1, 1, 1, 0)), ("0123", (0, 0, 0, 0)), ("01230", (2, 0, 0, 0)), ("001230", (1, 0, 0, 0))],
)
def test_in_cut_throat_the_last_player_on_0_wipes_and_the_next_is_worth_2_if_all_had_1(story, totals):
    assert after(story, teams=False).totals == totals


@pytest.mark.parametrize("sealed", [False, True])
def test_at_a_table_the_opening_is_left_to_a_partner_and_a_lead_is_wiped(sealed):
    table = Table(Rules.named("jamaican", rounds=5, hand_size=3), 4, seed=1, sealed=sealed)
    table.play_out(lambda view: view.legal_moves[-1])
    seen = table.events(0)
    firsts = [
        after
        for before, after in pairwise(e for e in seen if isinstance(e, RoundOver | Moved))
        if isinstance(before, RoundOver)
    ]
    assert PASS in [first.move for first in firsts]
    assert any(min(event.scores) < 0 for event in seen if isinstance(event, RoundOver))
    assert table.winners
