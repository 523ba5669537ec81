from collections import Counter
from itertools import islice
from random import Random

import pytest

from p2pdomino.bots.determinization import Determinizer
from p2pdomino.rules import Tile
from p2pdomino.rules.play.inference import infer_hands
from p2pdomino.rules.tiles import bits_of, tiles_of
from tests.bots.positions import EVERY_RULES, after, turns
from tests.rules.setups import supposed


def sample_deals(view, count):
    determinizer = Determinizer(
        view.position.copy(), bits_of(view.hand), infer_hands(view.position, choices=True), Random(1)
    )
    return list(islice(determinizer, count))


def how_often(game, seat, count=1500):
    """The share of sampled deals in which the seat holds each tile."""
    deals = sample_deals(game.view(game.turn), count)
    seen = Counter(str(tile) for one in deals for tile in tiles_of(one.hands[seat]))
    return Counter({tile: times / count for tile, times in seen.items()})


@pytest.mark.parametrize("rules", EVERY_RULES, ids=repr)
def test_a_sampled_deal_would_give_the_same_view(rules):
    for players in {rules.players[0], rules.players[-1]}:
        for game in islice(turns(rules, players, seed=11), 0, None, 7):
            view = game.view(game.turn)
            sampled = sample_deals(view, 1)[0]
            clone = supposed(view, [tiles_of(hand) for hand in sampled.hands], sampled.boneyard)
            assert clone.view(game.turn) == view


def test_a_pass_rules_out_the_suit_and_the_rest_are_equally_likely():
    held = how_often(after("block", ["6-6 6-1 0-0", "3-2 2-2 5-4"], "6-6 pass"), 1, count=4000)
    assert len(held) == 20 and not any("6" in tile for tile in held)
    assert all(share == pytest.approx(3 / 20, abs=0.04) for share in held.values())


def test_a_tile_drawn_after_a_pass_is_not_bound_by_it():
    hands = ["9-9 9-1 9-2 1-3 0-0", "5-4 4-4"]
    game = after("spinner", hands, "9-9 draw pass 9-1@a draw pass 9-2@b draw pass", "6-5 7-5 9-7")
    nines = [
        sum(tile.high == 9 for tile in tiles_of(one.hands[1])) for one in sample_deals(game.view(0), 300)
    ]
    assert set(nines) == {0, 1}


def test_the_opening_call_rules_out_higher_doubles():
    held = how_often(after("block", ["4-4 1-0 2-0", "4-1 4-2"], "4-4"), 0)
    assert (held["6-6"], held["5-5"]) == (0, 0) and held["3-3"] > 0


def test_an_opener_who_must_lay_their_heaviest_tile_has_none_heavier():
    held = how_often(after("classic", ["4-3 1-0 2-0", "4-1 4-2"], "4-3"), 0)
    assert max(Tile.parse(tile).weight for tile in held) == 7


def test_a_draw_by_choice_makes_a_fitting_tile_unlikely_but_not_impossible():
    held = how_often(after("classic", ["6-6 6-1 0-0", "3-2 2-2 5-4"], "6-6 draw pass", "1-1"), 1)
    assert 0 < held["6-3"] < held["5-3"] / 3


def test_a_light_tile_laid_makes_the_heavy_one_less_likely():
    held = how_often(after("block", ["6-6 6-1 1-1", "6-0 2-2 5-4 3-2"], "6-6 6-0@L"), 1, count=4000)
    assert 0 < held["6-5"] < held["5-3"] / 2


def test_a_cheat_whose_passes_no_hand_explains_does_not_break_the_sampler():
    view = after("block", ["6-6 6-1 0-0", "3-2 2-2"], "6-6 pass").view(0)
    constraints = infer_hands(view.position)
    constraints[1].ruled_out = [bits_of(view.unseen)] * 2
    deals = Determinizer(view.position.copy(), bits_of(view.hand), constraints, Random(1))
    assert [one.hands[1].bit_count() for one in islice(deals, 3)] == [2, 2, 2]
