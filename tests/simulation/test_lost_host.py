from collections import Counter

import pytest

from p2pdomino.record.finality import Pending
from p2pdomino.table.guest import escrow
from tests.simulation.lost_host import LostHost
from tests.simulation.pinned import first_to_break, seeds_for


def test_no_round_is_lost_with_its_host():
    tally = sum((LostHost(seed).play() for seed in range(32)), Counter())
    assert tally["with a round that outlived its host"] >= 16


def no_share_is_kept(patch):
    patch(escrow, "keep", lambda identity, ledger, given: None)


def a_result_is_shown_at_once(patch):
    patch(Pending, "is_final", lambda pending, roster: True)


BUGS = [(no_share_is_kept, "lost round"), (a_result_is_shown_at_once, "result")]


@pytest.mark.parametrize(("plant", "check"), BUGS, ids=[plant.__name__ for plant, _ in BUGS])
def test_the_simulation_finds_a_planted_bug(plant, check, monkeypatch):
    plant(monkeypatch.setattr)
    assert first_to_break(LostHost, check, seeds_for(plant.__name__)) is not None
