"""A match that is over: nothing more is recorded, and whoever comes is told how it ended."""

from dataclasses import dataclass

from p2pdomino.node import phrases
from p2pdomino.node.context import NodeContext
from p2pdomino.node.host.peers import Peer
from p2pdomino.node.record.ledger import Ledger
from p2pdomino.node.refusal import Refusal
from p2pdomino.wire.messages import Closed
from p2pdomino.wire.text import seat_name


@dataclass(frozen=True, slots=True)
class Finished:
    ledger: Ledger


def check_edition(ledger: Ledger, peer: Peer) -> None:
    if peer.hello.edition < ledger.edition:
        raise Refusal("update", phrases.UPDATE_TO_FOLLOW)


def take_back_seat(ledger: Ledger, peer: Peer) -> None:
    roster = ledger.roster
    peer.seat = roster.seat_of(peer.key)
    if peer.seat is not None:
        peer.person.name = roster.names[peer.seat]
        return
    if ledger.over:
        raise Refusal("started", phrases.MATCH_IS_OVER)
    name = seat_name(peer.hello.name, ())
    if any(seat.name == name and seat.away and seat.key for seat in roster.seats):
        raise Refusal("started", phrases.SEAT_NEEDS_ITS_KEY.format(name=name))
    raise Refusal("started", phrases.MATCH_HAS_BEGUN)


def tell_the_end(context: NodeContext, ledger: Ledger, peer: Peer) -> None:
    """Send a latecomer the finished record, from a guest whose host has gone."""
    check_edition(ledger, peer)
    if not peer.hello.watch and (not peer.hello.wait or ledger.roster.seat_of(peer.key) is not None):
        take_back_seat(ledger, peer)
    peer.welcome(context, ledger.chain)
    context.send(peer.link, Closed("host_left", str(phrases.HOST_LEFT)))
    context.close(peer.link)
