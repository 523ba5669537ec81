"""Both deals without a table: every party answers what the deal asks, until it asks nothing."""

import pytest

from p2pdomino.fair.deal import HOST
from p2pdomino.fair.dealers import fair_deal
from p2pdomino.fair.hashing import digest, permutation
from p2pdomino.rules import Match, Rules

CTX = bytes(range(32))
PLAN = Match(Rules.named("classic"), 3).plan()
PARTIES = (0, 1, HOST)
SEEDS = {who: bytes([who]) * 32 for who in PARTIES}
both = pytest.mark.parametrize("sealed", [False, True])


def run(deal, parties):
    asked = []
    while deal.waiting:
        who = min(deal.waiting)
        asked.append((deal.ask.step, who))
        deal.take(who, parties[who].answer(deal.ask))
    return asked


def dealt(sealed, seeds=SEEDS, ctx=CTX):
    deal = fair_deal(sealed, ctx, PLAN, PARTIES)
    parties = {who: deal.party(who, seeds[who]) for who in PARTIES}
    return deal, parties, run(deal, parties)


def order_of(sealed, **options):
    deal, parties, _ = dealt(sealed, **options)
    deal.open()
    run(deal, parties)
    return deal.audit()[0]


def steps(*names):
    return [(name, who) for name in names for who in PARTIES]


def test_commit_reveal_asks_for_every_commitment_first_and_not_for_the_hosts_seed():
    assert dealt(sealed=False)[2] == [*steps("commit"), ("reveal", 0), ("reveal", 1)]


def test_the_sealed_deal_mixes_and_locks_in_seat_order_before_any_cut_or_key():
    assert dealt(sealed=True)[2] == steps("commit", "mix", "lock", "cut", "unlock")


def test_the_commit_reveal_deal_is_the_shuffle_of_the_hash_of_all_seeds():
    master = digest("master", CTX, SEEDS[0], SEEDS[1], SEEDS[HOST])
    assert order_of(sealed=False) == [PLAN.tiles[i] for i in permutation(master, "deal", 28)]


@both
@pytest.mark.parametrize("who", PARTIES)
def test_any_one_seed_changes_the_deal(sealed, who):
    assert order_of(sealed, seeds=SEEDS | {who: b"\x07" * 32}) != order_of(sealed)


@both
def test_the_same_seeds_give_another_deal_in_another_context(sealed):
    assert order_of(sealed, ctx=bytes(32)) != order_of(sealed)


@both
def test_the_audit_finds_the_tiles_that_each_seat_was_dealt_and_drew(sealed):
    deal, parties, _ = dealt(sealed)
    for seat in (2, 0):
        deal.give(seat)
        run(deal, parties)
    held = [parties[deal.holder(seat)].tiles(seat) for seat in range(3)]
    order, size = order_of(sealed), PLAN.hand_size
    hands = [order[seat * size : (seat + 1) * size] for seat in range(3)]
    assert held == [[*hands[0], order[3 * size + 1]], hands[1], [*hands[2], order[3 * size]]]
    assert sorted(order) == sorted(PLAN.tiles)


def test_the_owner_of_a_drawn_tile_is_not_asked_for_its_key():
    deal, parties, _ = dealt(sealed=True)
    deal.give(1)
    assert run(deal, parties) == [("unlock", 0), ("unlock", HOST)]
