"""The host's `status`: all that guests should know, and that is in no record."""

from msgspec.structs import replace

from p2pdomino.node.context import NodeContext
from p2pdomino.node.effects import LOCAL
from p2pdomino.node.host.lobby import Seating
from p2pdomino.node.host.match import Playing
from p2pdomino.node.host.membership import Membership, Phase
from p2pdomino.node.host.peers import Peers
from p2pdomino.node.room.presence import GONE, HERE, LEFT, LOOKING_AWAY
from p2pdomino.wire.messages import Claim, Promise, Runner, Status


def tell_status(context: NodeContext, peers: Peers, membership: Membership, phase: Phase) -> None:
    """Send it to each machine for which it has changed."""
    playing, runner = phase if isinstance(phase, Playing) else None, membership.runner()
    seated, watchers, claimants = sorted(peers.seated.items()), peers.watchers, membership.claimants(phase)
    waiting = [peer for peer in peers.waiting if peer not in claimants.values()]
    # Between rounds this says for whom the deal waits, and it waits for nobody who is not here.
    counted = (HERE, LOOKING_AWAY) if isinstance(phase, Seating) else (HERE,)
    readers = (n for n, peer in seated if peer.reading and peer.person.presence in counted)
    for_watchers = Status(
        watchers=0,  # Each new one would cost a message to all the others.
        reading=tuple(readers),
        idle=tuple(n for n, peer in seated if not peer.is_here),
        gone=tuple(n for n, peer in seated if peer.person.presence in (GONE, LEFT)),
        waiting=tuple(peer.name for peer in waiting),
        waiting_gone=tuple(peer.name for peer in waiting if peer.person.presence is GONE),
        promised=tuple(Promise(peer.name, n) for peer in waiting if (n := peer.person.promised) is not None),
        claims=tuple(
            Claim(n, peer.person.key, granted=peer.person.promised is not None)
            for n, peer in claimants.items()
            if peer.person.presence is not GONE
        ),
        runner=Runner(runner.name, runner.person.key) if runner else None,
        televised=any(peer.shared and peer.is_here for peer in watchers),
    )
    if playing:
        for_watchers = playing.status(for_watchers)
    barred = tuple(dict.fromkeys(person.name for person in context.room.barred))
    for_seats = replace(
        for_watchers, watchers=sum(peer.person.presence is not GONE for peer in watchers), barred=barred
    )
    watching = tuple(peer.name for peer in watchers if peer not in claimants.values())
    for_runners = replace(for_seats, watching=watching)
    at_the_table, runs = peers.at_the_table, runner and (runner.proxy or runner)
    for peer in peers.machines:
        status = for_seats if peer in at_the_table else for_watchers
        if peer.link == LOCAL or peer is runs:
            status = for_runners
        if peer.told_status != status:
            peer.told_status = status
            context.send(peer.link, replace(status, seconds_left=playing.seconds_left if playing else None))
