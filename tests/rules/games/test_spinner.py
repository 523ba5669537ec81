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

OPENED = "9-9 9-7@a 9-5@b"
# *-* opens, every other wild goes down arm b, and every 0 but 0-0 down arm a. Both end on a 0.
BLANKS_GONE = (
    "*-* 9-0@a 9-1@b *-1@b *-2@b *-3@b *-4@b *-5@b *-6@b *-7@b *-8@b *-9@b *-0@b"
    " 0-1@a 1-2@a 2-0@a 0-3@a 3-4@a 4-0@a 0-5@a 5-6@a 6-0@a 0-7@a 7-8@a 8-0@a"
)


def opened(more, *left, **options):
    """Arm a shows 7, arm b shows 5, and seat 1 is to move; then `more` is laid."""
    return scripted("spinner", f"{OPENED} {more}", *left, **options)


def test_the_set_is_the_double_nine_and_eleven_wilds():
    tiles = [str(tile) for tile in Rules.named("spinner").tiles]
    assert (len(set(tiles)), tiles[54]) == (66, "9-9")
    assert tiles[55:] == [f"{half}-*" for half in "0123456789*"]


def test_two_players_take_fourteen_tiles_and_up_to_eight_take_seven():
    assert hand_sizes("spinner") == {2: 14, 3: 7, 4: 7, 5: 7, 6: 7, 7: 7, 8: 7}


@pytest.mark.parametrize(("house", "doubles"), [({}, "9876543210"), ({"rounds": 3}, "987")])
def test_the_rounds_open_on_the_doubles_from_nine_down(house, doubles):
    match, called = Match(Rules.named("spinner", **house), 2, seed=1), []
    while not match.over:
        called.append(str(match.plan().calls[0]))
        match.add(finish(match.deal(), random.Random(1)))
    assert called == [f"{half}-{half}" for half in doubles]


def test_there_is_no_eleventh_round():
    with pytest.raises(BadInput, match="from 1 to 10"):
        Rules.named("spinner", rounds=11)


def test_the_first_shuffler_is_picked_by_lot_and_later_it_is_the_last_winner():
    assert Match(Rules.named("spinner"), 3).plan().starter is None
    assert match_after(arranged("spinner", "1-1", "2-2", "9-9", moves="9-9")).plan().starter == 2


def test_whoever_holds_the_rounds_double_lays_it_and_play_goes_on_from_them():
    game = arranged("spinner", "*-* 9-9", "7-7 1-0", "2-2", number=3)
    assert (game.turn, legal(game)) == (1, {"7-7"})
    assert play(game, "7-7").turn == 2


def test_the_holder_of_the_double_may_not_open_with_the_double_wild():
    assert refusal(arranged("spinner", "9-9 *-*", "1-1"), "*-*").code == "wrong_opening"


def test_if_nobody_holds_the_double_the_double_wild_stands_for_it():
    game = arranged("spinner", "1-1", "*-* 2-2", number=2)
    assert (game.turn, legal(game)) == (1, {"*-*"})
    assert ends(play(game, "*-*")) == "a=8"


@pytest.mark.parametrize("found", ["9-9", "*-*"])
@pytest.mark.parametrize("draw", ["one", "until_playable"])
def test_if_nobody_holds_either_each_draws_one_from_the_shuffler_until_one_turns_up(found, draw):
    game = arranged("spinner", "9-1", "9-2", "9-3", boneyard=f"9-4 9-* 1-1 2-2 {found}", starter=1, draw=draw)
    for seat in (1, 2, 0, 1):
        assert (game.turn, legal(game)) == (seat, {"draw"})
        assert legal(play(game, "draw")) == {"pass"}
        game.play("pass")
    assert legal(play(game, "draw")) == {found}
    assert play(game, found).turn == 0


def test_the_opening_double_waits_for_two_tiles():
    game = scripted("spinner", "9-9 9-7@a", "7-1 9-5", "0-0")
    assert legal(game) == {"9-5@b"}
    assert str(refusal(game, "7-1")) == "7-1 does not fit, and 9-9 is waiting for 1 more tile: you need a 9."


def test_the_opening_double_has_no_other_arms():
    assert ends(opened("", "0-0", "9-1")) == "a=7 b=5"


def test_with_four_opening_arms_two_more_are_optional():
    game = opened("", "9-2 0-0", "9-1 7-1", opening_arms=4)
    assert (ends(game), legal(game)) == ("a=7 b=5 c=9 d=9", {"9-1@c", "7-1@a"})
    assert ends(play(game, "9-1@d 9-2@c")) == "a=7 b=5 c=2 d=1"


def test_a_later_double_waits_for_three_and_one_end_becomes_three():
    game = opened("7-7@a 7-1@a 7-2@c", "0-0", "0-1 7-3")
    assert ends(game) == "d=7"
    assert ends(opened("7-7@a 7-1@a 7-2@c 7-3@d", "0-0", "0-1")) == "a=1 b=5 c=2 d=3"


def test_while_a_double_waits_it_is_the_only_place_to_play():
    game = opened("7-7@a", "5-1 7-2", "0-0")
    assert legal(game) == {"7-2@a"}
    assert refusal(game, "5-1@b").code == "no_fit"


def test_passes_do_not_count_towards_a_waiting_double():
    game = play(opened("7-7@a", "5-1", "5-2", boneyard="0-0 1-1 2-2 3-3"), "draw pass " * 4)
    assert (ends(game), game.view(0).layout.needs) == ("a=7", 3)


def test_a_wild_tile_goes_wild_half_first_on_any_end_and_shows_its_number():
    game = opened("", "0-0", "3-* 1-1")
    assert legal(game) == {"*-3@a", "*-3@b"}
    assert refusal(game, "3-*@a").code == "no_fit"
    assert ends(play(game, "*-3@b")) == "a=7 b=3"


def test_on_its_own_number_a_wild_tile_may_go_number_first_and_shows_wild():
    game = opened("", "0-0", "7-* 1-1")
    assert legal(game) == {"*-7@a", "7-*@a", "*-7@b"}
    assert ends(play(game, "7-*@a")) == "a=* b=5"


def test_without_wild_outward_the_wild_half_always_touches():
    game = opened("", "0-0", "7-* 1-1", wild_outward=False)
    assert legal(game) == {"*-7@a", "*-7@b"}
    assert refusal(game, "7-*@a").code == "no_fit"


def test_any_tile_fits_a_wild_end_by_either_half():
    assert legal(opened("7-*@a", "2-1 3-3 4-*", "0-0")) == {
        "2-1@a",
        "1-2@a",
        "3-3@a",
        "4-*@a",
        "*-4@a",
        "*-4@b",
    }


def test_a_double_on_a_wild_end_waits_for_its_own_number():
    assert ends(opened("7-*@a 3-3@a", "0-0", "1-1")) == "a=3"


def test_the_double_wild_is_a_double_of_whatever_it_touches():
    game = opened("*-*@b", "5-1 7-1", "0-0")
    assert (legal(game), game.view(0).layout.needs) == ({"5-1@b"}, 3)


def test_on_a_wild_end_the_double_wilds_three_places_take_any_tile():
    assert ends(opened("7-*@a *-*@a 1-2@a 4-3@c", "0-0", "1-1")) == "d=*"
    assert ends(opened("7-*@a *-*@a 1-2@a 4-3@c 6-6@d", "0-0", "1-1")) == "a=2 b=5 c=3 d=6"


def test_a_double_on_a_waiting_double_fills_one_place_and_starts_no_new_wait():
    assert ends(opened("*-*@a 7-7@a 7-1@c 7-2@d", "0-0", "1-1")) == "a=7 b=5 c=1 d=2"


def test_the_double_wild_on_a_waiting_double_shows_what_it_touches():
    assert ends(scripted("spinner", "9-9 *-*@a 9-1@b", "0-0", "1-1")) == "a=9 b=1"


def test_a_player_who_can_play_must():
    game = opened("", "0-0", "7-1")
    assert {refusal(game, move).code for move in ("draw", "pass")} == {"must_play"}


def test_a_player_who_cannot_play_draws_one_and_lays_it_if_it_fits():
    game = opened("", "0-0", "1-1", boneyard="7-2")
    assert legal(game) == {"draw"}
    assert legal(play(game, "draw")) == {"7-2@a"}


def test_a_drawn_tile_that_does_not_fit_means_a_pass():
    assert legal(play(opened("", "0-0", "1-1", boneyard="2-2 7-2"), "draw")) == {"pass"}


def test_a_table_may_draw_until_a_tile_fits():
    game = opened("", "0-0", "1-1", boneyard="2-2 3-3 7-2", draw="until_playable")
    assert legal(play(game, "draw draw")) == {"draw"}
    assert legal(play(game, "draw")) == {"7-2@a"}


def test_with_an_empty_boneyard_a_player_just_passes():
    assert legal(opened("", all_but("spinner", OPENED, "1-1"), "1-1")) == {"pass"}


def test_a_double_stops_waiting_once_no_unplayed_tile_fits_it():
    lays = BLANKS_GONE.replace("0-7@a 7-8@a 8-0@a", "0-0@a 0-7@a")
    assert ends(scripted("spinner", lays, "1-1", "2-2")) == "c=0"
    assert ends(scripted("spinner", f"{lays} 0-8@c", "1-1", "2-2")) == "a=7 b=0 c=8"


def test_the_round_is_blocked_as_soon_as_no_double_waits_and_nothing_fits():
    assert scripted("spinner", BLANKS_GONE, "5-5", "3-1").result is None
    game = scripted("spinner", f"{BLANKS_GONE} 0-0@a", "5-5", "3-1")
    assert (game.result.blocked, game.result.winners, game.scores) == (True, (1,), (10, 4))


@pytest.mark.parametrize(("shuffler", "winner"), [(0, 0), (1, 2), (2, 2)])
def test_among_equal_hands_the_first_from_the_shuffler_wins(shuffler, winner):
    game = scripted("spinner", f"{BLANKS_GONE} 0-0@a", "2-2", "5-5", "3-1", starter=shuffler)
    assert game.result.winners == (winner,)


def test_the_lightest_hand_goes_by_penalty():
    assert scripted("spinner", f"{BLANKS_GONE} 0-0@a", "1-1", "8-6", double_penalty=20).result.winners == (1,)


def test_everyone_scores_their_pips_and_ten_for_each_wild_half():
    assert arranged("spinner", "9-9", "7-*", "*-*", "5-5", "0-0 2-1", moves="9-9").scores == (
        0,
        17,
        20,
        10,
        3,
    )


def test_every_double_may_be_worth_twenty():
    game = arranged("spinner", "9-9", "7-*", "*-*", "5-5", "0-0 2-1", moves="9-9", double_penalty=20)
    assert game.scores == (0, 17, 20, 20, 23)


def test_a_double_as_the_last_tile_ends_the_round():
    assert opened("7-7@a", "0-0", "").result.winners == (1,)


def test_the_lowest_total_wins_the_match():
    assert match_after(arranged("spinner", "5-5", "9-9", moves="9-9", rounds=1)).winners == (1,)


@pytest.mark.parametrize("game", ["spinner", "chicken-foot", "mexican-train"])
@pytest.mark.parametrize("first", [0, 3])
def test_a_short_game_runs_from_its_first_double_down_to_the_double_blank(game, first):
    match, doubles = Match(Rules.named(game, first_double=first), 4, seed=1), []
    while not match.over:
        doubles.append(match.plan().double)
        played = match.deal()
        while played.turn is not None:
            played.play(played.legal_moves()[0])
        match.add(played.result)
    assert doubles == [Tile(half, half) for half in range(first, -1, -1)]
