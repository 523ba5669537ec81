import random

import pytest

from p2pdomino.errors import BadInput
from p2pdomino.rules import Match, Rules, Tile
from tests.rules.setups import (
    all_but,
    arranged,
    ends,
    finish,
    hand_sizes,
    legal,
    match_after,
    play,
    refusal,
    scripted,
)


def trains(*hands, **options):
    return arranged("mexican-train", *hands, **options)


def marked(game):
    return [train.owner for train in game.view(None).layout.trains if train.marked]


def test_it_has_91_tiles_and_hands_of_fifteen_twelve_or_ten():
    assert len(Rules.named("mexican-train").tiles) == 91
    assert hand_sizes("mexican-train") == {2: 15, 3: 15, 4: 15, 5: 12, 6: 12, 7: 10, 8: 10}


def test_thirteen_rounds_set_out_the_doubles_from_twelve_down_and_the_start_moves_on_a_seat():
    match, plans, starters = Match(Rules.named("mexican-train"), 3, seed=1), [], []
    while not match.over:
        plans.append(match.plan())
        starters.append(match.deal().turn)
        match.add(finish(match.deal(), random.Random(1)))
    assert [plan.double for plan in plans] == [Tile(half, half) for half in range(12, -1, -1)]
    assert all(len(plan.tiles) == 90 and plan.double not in plan.tiles for plan in plans)
    assert plans[0].starter is None
    assert starters == [(starters[0] + number) % 3 for number in range(13)]


def test_nobody_can_hold_the_centre():
    with pytest.raises(BadInput, match="12-12 is not among"):
        trains("12-12", "1-1")


def test_a_turn_is_one_tile_on_your_own_train_or_the_mexican_train():
    game = trains("11-1 1-2", "11-3 0-0", number=2)
    assert legal(game) == {"11-1@t0", "11-1@m"}
    assert refusal(game, "11-1@t1").code == "no_end"
    assert legal(play(game, "11-1@t0")) == {"11-3@t1", "11-3@m"}


def test_a_player_who_can_play_must():
    assert {refusal(trains("12-1", "1-1"), move).code for move in ("draw", "pass")} == {"must_play"}


def test_a_player_who_cannot_play_draws_one_and_lays_it_if_it_fits():
    game = trains("1-1", "2-2", boneyard="12-3", moves="draw")
    assert legal(game) == {"12-3@t0", "12-3@m"}
    assert marked(play(game, "12-3@m")) == []


def test_a_pass_marks_the_train_and_opens_it_to_others_even_if_it_is_not_started():
    game = trains("1-1", "12-2 0-0", boneyard="3-3", moves="draw pass")
    assert (marked(game), legal(game)) == ([0], {"12-2@t0", "12-2@t1", "12-2@m"})


def test_only_its_owner_playing_on_it_clears_a_mark():
    game = trains("2-1 4-5", "12-2 12-4 5-6 0-0", boneyard="3-3", moves="draw pass 12-4@m 4-5@m 12-2@t0")
    assert marked(game) == [0]
    assert marked(play(game, "2-1@t0")) == []


def test_after_a_double_the_same_player_must_cover_it():
    game = trains("12-5 5-5 5-1 12-2", "12-3 0-0", moves="12-5@t0 12-3@t1 5-5@t0")
    assert (game.turn, legal(game)) == (0, {"5-1@t0"})
    assert "5-5 must be covered first" in str(refusal(game, "12-2@m"))
    assert (play(game, "5-1@t0").turn, ends(game)) == (1, "m=12 t1=3")


def test_a_drawn_double_earns_one_more_draw_for_its_cover():
    game = trains("12-5 1-1", "12-3 0-0", boneyard="5-5 5-2", moves="12-5@t0 12-3@t1 draw 5-5@t0")
    assert legal(game) == {"draw"}
    assert legal(play(game, "draw")) == {"5-2@t0"}


def test_an_uncovered_double_is_the_only_place_for_everyone_even_on_an_unmarked_train():
    moves = "12-5@m 12-3@t1 12-4@t2 5-5@m draw pass"
    game = trains("12-5 5-5 0-0", "12-3 3-1", "12-4 5-2 4-1", boneyard="1-1 2-2", moves=moves)
    assert (marked(game), ends(game), legal(game)) == ([0], "m=5", {"draw"})
    assert (marked(play(game, "draw pass")), legal(game)) == ([0, 1], {"5-2@m"})


def test_a_double_on_a_train_that_is_not_its_layers_must_be_covered_too():
    game = trains("1-1", "12-5 0-0", "5-5 5-1 0-1", boneyard="2-2", moves="draw pass 12-5@t0 5-5@t0")
    assert (game.turn, legal(game)) == (2, {"5-1@t0"})


def test_a_double_that_no_unplayed_tile_fits_needs_no_cover_and_ends_the_turn():
    # Twelve tiles have one 0, so one of them goes on a train of its own.
    detours = " ".join(f"0-{low}@m {low}-{low + 1}@m {low + 1}-0@m" for low in range(2, 12, 2))
    game = scripted("mexican-train", f"12-0@m {detours} 12-1@t0 12-3@t1 1-0@t0 0-0@m", "5-5", "6-6")
    assert (game.turn, game.view(0).layout.open_double, ends(game)) == (0, None, "m=0 t0=0")


def test_a_double_as_the_last_tile_needs_no_cover():
    assert trains("12-5 5-5", "12-3 0-0", moves="12-5@t0 12-3@t1 5-5@t0").result.winners == (0,)


def test_the_round_is_blocked_when_everyone_has_passed_in_a_row_with_no_new_mark():
    lays = " ".join(f"12-{low}@m {low}-{low + 1}@m {low + 1}-12@m" for low in range(0, 12, 2))
    game = scripted("mexican-train", lays, all_but("mexican-train", lays, "12-12 1-1"), "1-1")
    assert play(game, "pass pass pass").result is None
    assert (play(game, "pass").result.blocked, game.result.winners) == (True, (1,))


def test_passes_do_not_block_the_round_while_the_boneyard_has_tiles():
    assert trains("1-1", "2-2", moves="draw pass " * 6).turn == 0


def test_a_first_turn_may_be_a_chain_on_your_own_train():
    game = trains("12-1 1-2 2-3 12-4 0-0", "12-5 5-6 7-7", first_turn="chain", moves="12-1@t0")
    assert (game.turn, legal(game)) == (0, {"1-2@t0", "pass"})
    assert (play(game, "1-2@t0 pass").turn, marked(game)) == (1, [])
    assert legal(play(game, "12-5@t1 5-6@t1")) == {"pass"}
    assert play(game, "pass 2-3@t0").turn == 1


def test_a_first_tile_on_another_train_starts_no_chain():
    assert trains("12-1 1-2", "0-0", first_turn="chain", moves="12-1@m").turn == 1


def test_a_double_in_a_chain_must_be_covered_and_the_chain_goes_on():
    game = trains("12-1 1-1 1-2 2-3", "0-0", first_turn="chain", moves="12-1@t0 1-1@t0")
    assert legal(game) == {"1-2@t0"}
    assert legal(play(game, "1-2@t0")) == {"2-3@t0", "pass"}


@pytest.mark.parametrize(("house", "points"), [({}, 23), ({"double_blank": 50}, 73)])
def test_everyone_scores_their_own_pips(house, points):
    assert trains("12-1", "0-0 12-11", "3-3", moves="12-1@m", **house).scores == (0, points, 6)


def test_the_lowest_total_wins():
    assert match_after(trains("12-1", "3-3", moves="12-1@m", rounds=1)).winners == (0,)


def test_the_double_nine_set_has_ten_rounds_from_the_double_nine_and_smaller_hands():
    rules = Rules.named("mexican-train", set=9)
    assert (len(rules.tiles), rules.rounds, Match(rules, 2).plan().double) == (55, 10, Tile(9, 9))
    assert hand_sizes("mexican-train", set=9) == {2: 12, 3: 11, 4: 10, 5: 8, 6: 7, 7: 6, 8: 5}


def test_the_first_double_must_be_in_the_set():
    with pytest.raises(BadInput, match="9 at most with this set, not 10"):
        Rules.named("mexican-train", set=9, first_double=10)
