"""Moments that seeds reach too seldom, set up on purpose. Each match then runs on under every check."""

import pytest

from p2pdomino.node import node
from p2pdomino.node.guest.guest import Guest
from p2pdomino.node.host.lobby import terms_of
from p2pdomino.rules import Rules
from p2pdomino.wire import commands
from tests.simulation.match import Match
from tests.simulation.timeline import Timeline, Violation


@pytest.fixture(autouse=True)
def _quick_ticks(monkeypatch):
    """So that a turn clock can play a whole round before a host notices that it is cut off."""
    monkeypatch.setattr(node, "TICK_SECONDS", 0.02)


def table_in_play(players=3, *, rounds=1, clock=None, host_seated=True):
    trace = []
    rules = Rules.named("classic", rounds=rounds)
    terms = terms_of(rules, "Ann", sealed=False, turn_seconds=clock, grace_seconds=1)
    match = Match(Timeline(0, trace.append), terms, ["program"] * players, host_seated=host_seated)
    if clock:
        match.pace = clock
    match.begin()
    match.time.run(5, lambda: any(" moved " in line for line in trace))
    match.time.run(match.time.now + 0.03)
    return match, trace


def cut_off(match, machines, seconds):
    split = machines, [other for other in match.machines if other not in machines]
    match.network.splits.append(split)
    match.faults.calm_from = match.time.now + seconds
    match.time.after(seconds, match.network.splits.remove, split)


def test_a_round_that_a_cut_off_host_finished_alone_is_never_shown():
    # Its clock moves for the others until it notices that they are gone.
    match, trace = table_in_play(rounds=3, clock=0.02)
    cut_off(match, [match.founder], 4.5)
    assert match.play_on()["with a round's end set aside before anybody was shown it"]
    assert any("Ann" in line and "from round 1 on, are void" in line for line in trace)


def a_take_over_comes_to_nothing():
    """The heir dies after a few moves, and the first host comes back with the round finished."""
    match, trace = table_in_play(rounds=2, clock=0.02)
    host, *guests = match.machines
    cut_off(match, [host], 8)
    match.time.run(8, lambda: any("take_over" in line for line in trace[-9:]))
    heir, other = sorted(guests, key=lambda guest: not guest.is_hosting)
    moves = heir.node.guest.ledger.round.moves
    made = len(moves)
    match.time.run(8, lambda: len(moves) == made + 3)
    match.time.run(match.time.now + 0.01)
    heir.is_done = True
    heir.crash(power_cut=True)
    match.play_on()
    return [line for line in trace if f"{other.name:<6} is told" in line]


def test_the_moves_of_a_take_over_that_came_to_nothing_are_shown_as_void():
    assert any("from round 1 on, are void" in line for line in a_take_over_comes_to_nothing())


def test_the_simulation_finds_moves_that_are_set_aside_in_silence(monkeypatch):
    follow = Guest._follow

    def in_silence(guest, fork):
        follow(guest, fork)
        guest._context.effects[:] = [each for each in guest._context.effects if "set_aside" not in repr(each)]

    monkeypatch.setattr(Guest, "_follow", in_silence)
    with pytest.raises(Violation, match="never that it is void"):
        a_take_over_comes_to_nothing()


def test_a_first_host_without_a_seat_gives_its_heir_no_majority():
    match, trace = table_in_play(rounds=20, host_seated=False)
    cut_off(match, [match.founder], 5)
    match.time.run(8)
    heir, other = sorted(match.machines[1:], key=lambda guest: not guest.is_hosting)
    assert match.founder.node.roles.uplink and not match.founder.is_hosting
    cut_off(match, [other], 9)
    match.time.run(16)
    assert any(f"{heir.name:<6} is told" in line and "or carry on here" in line for line in trace)
    assert not any("records" in line and "stand_in" in line for line in trace)


def test_a_program_does_not_report_a_result_that_the_rest_of_the_table_plays_again():
    match, trace = table_in_play(5, clock=0.02)
    host, guest, *_ = match.machines
    cut_off(match, [host, guest], 60)
    match.time.run(3.3, lambda: guest.node.guest.ledger.match.over)
    assert guest.node.guest.ledger.match.over
    host.is_done = True
    host.crash(power_cut=True)
    match.play_on()
    assert any(guest.name in line and "exits: The table was lost" in line for line in trace)


@pytest.mark.parametrize("effects", range(10))
def test_a_host_may_crash_at_any_step_of_handing_over(effects):
    match, _ = table_in_play()
    process = match.founder.process
    process.fuse, match.founder.stays_away = (effects, False), 0.1
    process.call(commands.Leave())
    assert match.play_on()["played out"]
