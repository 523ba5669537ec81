from collections import Counter

import pytest

from p2pdomino.node import boxes
from p2pdomino.node.guest import escrow
from p2pdomino.node.record.finality import Pending
from tests.simulation.lost_host import LostHost, Usurped
from tests.simulation.pinned import first_to_break, seeds_for
from tests.simulation.timeline import Violation


@pytest.mark.slow
def test_no_round_is_lost_with_its_host():
    tally = sum((LostHost(seed).play() for seed in range(16)), Counter())
    assert tally["with a round that outlived its host"] >= 8


@pytest.mark.slow
def test_a_guest_who_stages_a_take_over_without_a_majority_gets_no_share():
    assert sum((Usurped(seed).play() for seed in range(12)), Counter())["staged"] >= 8


def test_the_simulation_finds_a_share_that_goes_to_whoever_asks(monkeypatch):
    def release(identity, ledger, nonce):
        split = ledger.round.split
        return boxes.boxed_share(split, identity.share_of(split), identity.key, ledger.roster.host, nonce)

    monkeypatch.setattr(escrow, "release", release)
    with pytest.raises(Violation, match="whom no majority had elected"):
        Usurped(0).play()


def no_share_is_kept(patch):
    patch(escrow, "keep", lambda identity, ledger, given: None)


def a_result_is_shown_at_once(patch):
    patch(Pending, "is_final", lambda pending, roster: True)


BUGS = [(no_share_is_kept, "lost round"), (a_result_is_shown_at_once, "result")]


@pytest.mark.parametrize(("plant", "check"), BUGS, ids=[plant.__name__ for plant, _ in BUGS])
def test_the_simulation_finds_a_planted_bug(plant, check, monkeypatch):
    plant(monkeypatch.setattr)
    assert first_to_break(LostHost, check, seeds_for(plant.__name__)) is not None
