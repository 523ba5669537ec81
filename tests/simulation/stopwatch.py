"""How long recovery takes, in simulated seconds, at a table whose players are slow and have one fault."""

from p2pdomino.node.host.lobby import terms_of
from p2pdomino.rules import Rules
from p2pdomino.wire import commands
from tests.simulation.match import Match
from tests.simulation.recall import curve_work_recalled
from tests.simulation.timeline import Timeline


def take_over_seconds(seed, grace):
    """From the end of the grace time after the host's machine went, until the round goes on."""
    with curve_work_recalled():
        match = _in_play(seed, grace)
        time, (host, *guests) = match.time, match.machines
        host.is_done, gone = True, time.now
        host.crash(power_cut=True)
        time.run(
            gone + grace + 30,
            lambda: all(_plays(guest) and _goes_on(guest.node.guest) for guest in guests),
        )
        return time.now - gone - grace


def return_seconds(seed):
    """From the network's return after an outage of any length, until the guest is in step with its host."""
    with curve_work_recalled():
        match = _in_play(seed, grace=30)
        time, (host, guest, *others) = match.time, match.machines
        match.network.splits.append(([guest], [host, *others]))
        host.process.call(commands.Say("Are you there?"))
        time.run(time.now + time.chance.uniform(0.1, 8))
        match.network.splits.clear()
        back, missed = time.now, len(host.disk.frames)
        time.run(
            back + 30,
            lambda: _plays(guest) and len(guest.disk.frames) >= missed and _is_heard(guest, host, back),
        )
        return time.now - back


def _in_play(seed, grace):
    time = Timeline(seed)
    terms = terms_of(Rules.named("classic"), "Ann", sealed=False, turn_seconds=None, grace_seconds=grace)
    match = Match(time, terms, ["program"] * time.chance.randint(3, 5))
    match.pace = 20
    match.begin()
    time.run(time.chance.uniform(1, 3))
    return match


def _plays(machine):
    guest = machine.node.guest
    uplink = machine.node.roles.uplink
    return (
        uplink
        and guest.is_caught_up(uplink)
        and guest.ledger.round is not None
        and guest.ledger.round.turn is not None
    )


def _goes_on(guest):
    return guest.ledger.roster.was_taken_over and not guest.host_status.status.seedless


def _is_heard(guest, host, since):
    peer = host.node.host.peers.seated.get(guest.node.guest.seat)
    return peer is not None and peer.heard >= since
