from collections import Counter

import pytest

from scripts import simulate
from tests.simulation.match import Match
from tests.simulation.pinned import TO_REACH, seeds_for
from tests.simulation.stopwatch import return_seconds, take_over_seconds

FAULTS = {
    "drop",
    "half_open",
    "lag",
    "split",
    "sleep",
    "crash",
    "leave",
    "full_disk",
    "new_address",
    "night",
    "lobby",
}
ACTS = {"pause", "adjourn", "late", "end_early"}
RECOVERIES = {"back", "stand_in", "void", "hand_over", "take_over", "carry_on"}


@pytest.mark.slow
@pytest.mark.parametrize("first", range(0, 180, 90))
def test_a_table_keeps_its_promises_whatever_goes_wrong(first):
    tally = Counter()
    for seed in range(first, first + 90):
        outcome = simulate.attempt(seed)
        assert isinstance(outcome, Counter), f"{outcome} (see: python scripts/simulate.py --seed {seed})"
        tally += outcome
    assert tally.keys() >= FAULTS | ACTS | RECOVERIES | {"sealed", "commit-reveal"}
    assert tally["played out"] >= 80
    assert tally["held to no loss at all"] >= 15


@pytest.mark.slow
def test_the_simulation_takes_the_transitions_and_does_the_rare_acts():
    untaken = set(TO_REACH)
    for seed in seeds_for("everything"):
        match = Match.from_seed(seed)
        untaken -= {*match.play(), *match.transitions}
        if not untaken:
            break
    assert not untaken


def test_a_seed_replays_exactly():
    first, second = [], []
    Match.from_seed(3, first.append).play()
    Match.from_seed(3, second.append).play()
    assert first == second
    assert any("fault" in line for line in first)


def test_the_script_traces_one_seed(capsys):
    assert simulate.main(["--seed", "3"]) == 0
    assert "records #0 match" in capsys.readouterr().out


@pytest.mark.parametrize("grace", [2, 5])
def test_a_guest_takes_over_within_three_seconds_of_the_grace_time(grace):
    assert max(take_over_seconds(seed, grace) for seed in range(8)) <= 3


@pytest.mark.slow
def test_a_guest_plays_again_within_two_seconds_of_the_network():
    assert max(return_seconds(seed) for seed in range(30)) <= 2
