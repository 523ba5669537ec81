"""Watchers who want a seat in a match that has begun, and the seats that the host has promised them."""

from p2pdomino.phrases import table as say
from p2pdomino.record.roster import Roster
from p2pdomino.table.host.peers import Peer, Peers
from p2pdomino.table.refusal import Refusal
from p2pdomino.wire.messages import Promise


class Latecomers:
    def __init__(self, peers: Peers, roster: Roster) -> None:
        self._peers, self._roster = peers, roster
        self._promised: dict[int, bytes | None] = {}
        """By seat, the key of whoever gets it. It outlasts a dropped link."""

    @property
    def promises(self) -> tuple[Promise, ...]:
        return tuple(Promise(peer.name, seat) for seat, peer in self._due())

    def promise(self, peer: Peer, seat: int) -> None:
        if not self._is_open(seat):
            raise Refusal("no_seat", say.SEAT_IS_TAKEN)
        self._promised = {n: key for n, key in self._promised.items() if key != peer.key} | {seat: peer.key}

    def next_due(self) -> tuple[int, Peer] | None:
        """A promise lapses if the seat's own player is back first."""
        self._promised = {seat: key for seat, key in self._promised.items() if self._is_open(seat)}
        return next(iter(self._due()), None)

    def _due(self) -> list[tuple[int, Peer]]:
        peers = ((seat, self._peers.with_key(key)) for seat, key in self._promised.items())
        return [(seat, peer) for seat, peer in peers if peer and peer.seat is None and self._is_open(seat)]

    def _is_open(self, seat: int) -> bool:
        return seat in self._roster.open_seats and seat not in self._peers.seated
