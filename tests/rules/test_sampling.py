import random
from collections import Counter
from itertools import islice, permutations

import pytest

from p2pdomino.rules import DRAW, GAMES, IllegalMove, Position, Round, Tile
from p2pdomino.rules.play.dealing import opener_among
from p2pdomino.rules.play.inference import HandConstraints
from p2pdomino.rules.play.sampling import Sampler
from p2pdomino.rules.tiles import bits_of
from tests.rules.setups import all_but, arranged, moments, seatings, usual_players


def could_have_happened(view, sample):
    """Whether some order of each seat's draws makes the whole history legal with the sample's hands.

    Seat by seat and backwards: a draw gives up any one tile, and every move must be legal for what is left.
    """
    counts = list(view.counts)
    for seat, move in view.history:
        counts[seat] += 1 if move.tile else -(move is DRAW)
    position, steps = Position(view.position.plan, view.starter, view.opener, counts), []
    for seat, move in view.history:
        steps.append((seat, move, position.copy()))
        position.apply(move)
    calls = position.plan.calls
    uncalled = bits_of(calls[: calls.index(view.opener.tile)] if view.opener else calls)

    def unwinds(seat, steps, hand, drawn, failed):
        if not steps:
            called = view.opener.tile.bit if view.opener and view.opener.seat == seat else 0
            return not hand & uncalled and hand & called == called
        (_, move, before), earlier = steps[-1], steps[:-1]
        if (len(steps), hand) in failed:
            return False
        if move is DRAW:
            hands = [
                hand ^ tile.bit for tile in view.rules.tiles if tile.bit & hand and drawn in (None, tile)
            ]
        else:
            hands = [hand | move.tile.bit if move.tile else hand]
        must_be = move.tile if before.stage.only == "drawn" else None
        for held in hands:
            if move in before.moves_for(held, must_be) and unwinds(seat, earlier, held, must_be, failed):
                return True
        failed.add((len(steps), hand))
        return False

    return all(
        unwinds(seat, [step for step in steps if step[0] == seat], bits_of(sample.hand(seat)), None, set())
        for seat in range(view.players)
    )


@pytest.mark.parametrize("game", GAMES)
def test_a_sample_never_breaks_a_fact_that_its_seat_knows(game):
    rng = random.Random(game)
    for players in {seatings(game)[0], usual_players(game)}:
        for played, _ in islice(moments(game, players, 3), 0, None, 5):
            seat = rng.choice([None, *range(players)])
            view = played.view(seat)
            sample = view.sample(rng.getrandbits(32))
            assert sample.view(seat) == view
            hands = [tile for each in range(players) for tile in sample.hand(each)]
            assert sorted([*hands, *sample.boneyard]) == sorted(played.view(None).unseen)
            if sum(move is DRAW for _, move in view.history) <= 8:
                assert could_have_happened(view, sample)
            while sample.turn is not None:
                sample.play(sample.legal_moves()[0])


def test_the_check_above_notices_a_hand_that_could_not_have_passed():
    view = arranged("block", "6-6 0-0", "1-1", moves="6-6 pass").view(0)
    assert not could_have_happened(view, arranged("block", "0-0", "6-1"))


def enumerated(view, sizes, hidden):
    """The share of each outcome among all the deals of the hidden tiles that allow the history."""
    own = [*view.hand, *(move.tile for seat, move in view.history if seat == 0 and move.tile)]
    found, plan = Counter(), view.position.plan
    for order in permutations(map(Tile.parse, hidden.split())):
        rest = iter(order)
        hands = [bits_of(own), *(bits_of(islice(rest, size)) for size in sizes)]
        counts = [len(own), *sizes]
        game = Round(Position(plan, 0, opener_among(plan, hands), counts), hands, list(rest))
        try:
            for _, move in view.history:
                game.play(move)
        except IllegalMove:
            continue
        found[tuple(game.hand(seat) for seat in range(view.players))] += 1
    return {hands: count / found.total() for hands, count in found.items()}


SMALL = {
    "three seats that lack different numbers": (
        "block", ["2-2 4-2", "6-5 1-1", "4-1"], "5-1 6-2", "6-6 pass 6-5@L pass 5-3@L pass", {},
    ),
    "a tile that may have been dealt or drawn": (
        "classic", ["2-1 3-2"], "4-2 6-1 5-1 6-5 3-1", "6-6 draw pass 6-2@R 2-3@R", {"voluntary_draw": False},
    ),
    "draws on different ends": (
        "draw", ["2-1 3-2"], "4-2 6-1 5-1 3-1 6-2", "6-6 draw draw 6-1@L 1-4@L 4-2@L", {},
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", SMALL)
def test_on_a_small_position_the_samples_match_a_full_enumeration(name):
    game, others, boneyard, moves, house = SMALL[name]
    hidden = " ".join([*others, boneyard])
    view = arranged(game, all_but(game, hidden), *others, boneyard=boneyard, moves=moves, **house).view(0)
    shares, count = enumerated(view, [len(hand.split()) for hand in others], hidden), 1500
    samples = (view.sample(seed) for seed in range(count))
    seen = Counter(tuple(sample.hand(seat) for seat in range(view.players)) for sample in samples)
    assert set(seen) == set(shares) and len(shares) > 5
    chi_squared = sum((seen[hands] - count * share) ** 2 / (count * share) for hands, share in shares.items())
    assert chi_squared < len(shares) + 4 * (2 * len(shares)) ** 0.5


def test_deals_that_no_swap_of_two_tiles_leads_between_are_equally_likely():
    view = arranged("block", all_but("block", "1-1 2-2 3-3"), "2-2", "3-3", "1-1").view(0)
    constraints = [
        HandConstraints([], []),
        *(HandConstraints([Tile(half, half).bit], [0]) for half in (1, 2, 3)),
    ]
    sampler, seen = Sampler(view.position, 0, bits_of(view.hand), constraints, random.Random(1)), Counter()
    for _ in range(400):
        sampler.burn_in()
        seen[sampler.sample().hands] += 1
    assert len(seen) == 2 and min(seen.values()) > 160


def test_the_opener_holds_the_called_tile_before_laying_it():
    view = arranged("block", "1-0 2-0", "4-4 3-1").view(0)
    assert all(Tile(4, 4) in view.sample(seed).hand(1) for seed in range(20))


def test_after_a_draw_that_the_seat_has_not_seen_a_sample_gives_it_a_tile():
    view = arranged("classic", "6-6 0-0", "1-1", moves="6-6").view(1).after("draw")
    sample = view.sample(1)
    assert sample.hand(1) == tuple(sorted([Tile(1, 1), sample.view(1).drawn]))


def test_a_seed_repeats_a_sample_and_the_hidden_tiles_make_no_difference():
    views = [arranged("draw", "6-6 0-0", hidden, moves="6-6").view(0) for hidden in ("1-1 2-2", "5-4 6-3")]
    assert views[0].sample(3).hand(1) == views[1].sample(3).hand(1) != views[0].sample(4).hand(1)
