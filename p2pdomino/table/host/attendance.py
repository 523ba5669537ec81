"""The host's view of who is missing: it says so, waits out the grace time, and puts bots in."""

import math
from collections.abc import Iterable

from p2pdomino.record.ledger import Ledger
from p2pdomino.table.effects import World
from p2pdomino.table.host.peers import Peer, Room
from p2pdomino.wire.entries import Away, Back, CarryOn, StandIn
from p2pdomino.wire.limits import LEFT_SECONDS

# A new host gives the guests this long to find it before it calls them away.
_GATHERING_SECONDS = 2


class Attendance:
    def __init__(self, world: World, room: Room, ledger: Ledger) -> None:
        self._world, self._room, self._ledger = world, room, ledger
        self._roster = ledger.roster
        self._began = world.now
        self._missing_since: dict[int, float] = {}
        self.cut_off_since: float | None = None
        """Set while so many nodes are missing that they could be going on elsewhere."""

    @property
    def all_accounted_for(self) -> bool:
        seats = enumerate(self._roster.seats)
        return all(seat.bot or seat.stand_in or n in self._room.seated for n, seat in seats)

    @property
    def present(self) -> set[bytes]:
        """Of the guests only players count, since no deal and no end of a match waits for a watcher."""
        return {self._roster.host, *[peer.key for peer in self._room.seated.values() if peer.key]}

    def arrived(self, peer: Peer) -> None:
        assert peer.seat is not None
        seat = self._roster.seats[peer.seat]
        address = peer.address or seat.address
        if not self._ledger.over and (seat.away or address != seat.address):
            self._room.append(self._ledger, Back(peer.seat, address))

    def lost(self, seat: int, *, left: bool) -> None:
        self._missing_since[seat] = self._world.now
        if not self._ledger.over:
            # Without a key there is no way back.
            self._room.append(self._ledger, Away(seat, left or self._roster.seats[seat].key is None))

    def give_up_on(self, seats: Iterable[int]) -> None:
        """Their grace time has already passed."""
        for seat in seats:
            if not self._roster.seats[seat].away:
                self.lost(seat, left=False)
            self._missing_since[seat] = -math.inf

    def carry_on(self, others: Iterable[bytes] = ()) -> None:
        """The player chose to go on with the nodes that are here, whatever the rest may do."""
        self._room.append(self._ledger, CarryOn(tuple(sorted(self._roster.nodes & {*self.present, *others}))))

    def advance(self) -> None:
        now, roster = self._world.now, self._roster
        if self._ledger.over or roster.may_go_on(self.present):
            self.cut_off_since = None
        elif self.cut_off_since is None:
            self.cut_off_since = now
        for n, seat in enumerate(roster.seats):
            if n in self._room.seated or seat.bot or seat.stand_in or self._ledger.over:
                continue
            since = self._missing_since.get(n, self._began + _GATHERING_SECONDS)
            if not seat.away and now >= since:
                self.lost(n, left=False)
            grace = self._ledger.terms.grace_seconds
            if seat.left:
                grace = min(grace, LEFT_SECONDS) if seat.key else 0
            if seat.away and now - since >= grace and self.cut_off_since is None:
                self._room.append(self._ledger, StandIn(n))
