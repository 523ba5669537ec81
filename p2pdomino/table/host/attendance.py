"""The host's view of who is missing: it says so, waits out the grace time, and puts bots in.

Invariants:
- The table's clock runs only while the host may decide for others, so nobody is timed for the host's absence.
- A host that was started again records nothing while it waits: any guest may have entries that its disk lost.
"""

import math
from collections import defaultdict, deque
from collections.abc import Iterable

from p2pdomino.errors import TableLost
from p2pdomino.fair.deal import HOST
from p2pdomino.phrases import table as say
from p2pdomino.record.ledger import Ledger
from p2pdomino.table.effects import LOCAL
from p2pdomino.table.events import Notice
from p2pdomino.table.host.clock import PauseSwitch, TableClock
from p2pdomino.table.host.peers import Peer, Peers
from p2pdomino.table.identity import Identity
from p2pdomino.table.patience import ASKING_SECONDS, HOST_SECONDS
from p2pdomino.table.world import World
from p2pdomino.wire import limits
from p2pdomino.wire.entries import Away, Back, CarryOn, Entry, StandIn

# A new host, or one that wakes, gives the guests this long to find it.
_GATHERING_SECONDS = 2


class Attendance:
    def __init__(self, world: World, identity: Identity, peers: Peers, ledger: Ledger) -> None:
        self._world, self._identity, self._peers, self._ledger = world, identity, peers, ledger
        self._roster = ledger.roster
        self.clock = TableClock(world)
        self.cut_off_since: float | None = None
        """Set while those who are missing could be going on elsewhere."""
        self.is_holding = False
        """Started again, and still waiting."""
        self.pause = PauseSwitch()
        self._began = world.now
        self._waiting_since: float | None = None
        """Set while a match that was taken up again waits for all its players."""
        self._in_doubt_until = -math.inf
        self._suspects_itself = self._asked = False
        self._missing_since: dict[int, float] = {}
        self._left: dict[int, bool] = {}
        """Seats whose going is still to be recorded, and whether it was by choice."""
        self._returns: dict[int, deque[float]] = defaultdict(lambda: deque(maxlen=limits.RETURNS))

    @property
    def is_live(self) -> bool:
        return self.cut_off_since is None and (not self.is_holding or len(self.present) > 1)

    @property
    def is_waiting(self) -> bool:
        return self._waiting_since is not None

    @property
    def is_undisputed(self) -> bool:
        """Whether no other part of the table can have a host."""
        majority = not self._roster.nodes or self._roster.is_majority(self.present)
        return majority and self.is_live and not self.is_holding

    @property
    def all_accounted_for(self) -> bool:
        seats = enumerate(self._roster.seats)
        return all(seat.bot or seat.stand_in or n in self._peers.seated for n, seat in seats)

    @property
    def present(self) -> set[bytes]:
        """Of the guests only players count, since no deal and no end of a match waits for a watcher."""
        return {self._roster.host, *[peer.key for peer in self._peers.seated.values() if peer.key]}

    @property
    def awaited(self) -> tuple[int, ...]:
        if not (self.is_waiting or self._suspects_itself):
            return ()
        present = self.present
        return tuple(n for n, seat in enumerate(self._roster.seats) if seat.key and seat.key not in present)

    @property
    def may_carry_on(self) -> bool:
        waited = self.is_waiting and self._world.now - self._began >= ASKING_SECONDS
        return waited or self._is_cut_off_for(ASKING_SECONDS)

    def wait_for_all(self, *, hold: bool) -> None:
        self._waiting_since, self.is_holding = self._world.now, hold

    def doubt(self) -> None:
        self._in_doubt_until = self._world.now + _GATHERING_SECONDS

    def arrived(self, peer: Peer) -> None:
        if peer.seat is not None:
            self._returns[peer.seat].append(self.clock.now)
            self._left.pop(peer.seat, None)
            if peer.shows_network:
                self._suspects_itself = False

    def lost(self, seat: int, *, left: bool = False, silent: bool = False) -> None:
        self._missing_since[seat] = self.clock.now
        # Without a key there is no way back.
        self._left[seat] = left or self._roster.seats[seat].key is None
        if self._left[seat] and seat == self.pause.by:
            self.pause.turn(HOST, on=False)
        # A link that is closed shows that the network works. Silence from everybody does not.
        if silent and not any(peer.shows_network for peer in self._peers.seated.values()):
            self._suspects_itself = True

    def carry_on(self) -> None:
        self.go_on_with((), asked=not self._roster.may_go_on(self.present))

    def go_on_with(self, coming: Iterable[bytes], *, asked: bool) -> None:
        """The rest have had their grace time. If the player was `asked`, it is whatever those may do."""
        here = {*self.present, *coming}
        self._waiting_since, self.is_holding, self._suspects_itself = None, False, False
        if asked:
            self._peers.append(self._ledger, CarryOn(tuple(sorted(self._roster.nodes & self.present))))
        for n, seat in enumerate(self._roster.seats):
            if not seat.bot and seat.key not in here and n not in self._peers.seated:
                self._missing_since[n] = -math.inf

    def dismiss_if_slow(self, peer: Peer, since: float, patience: float) -> None:
        """For a guest that is connected, but has not sent what its program has owed `since`.

        A new connection gets new time, but not for ever.
        """
        seat = peer.own_seat()
        returns = [time for time in self._returns[seat] if time > since]
        overdue = len(returns) == limits.RETURNS or self.clock.now - max([since, *returns]) >= patience
        if overdue and peer.link != LOCAL:
            self._peers.say_goodbye(peer, "too_slow", say.TOO_SLOW)
            self._peers.drop(peer)
            self.lost(seat)
            self._missing_since[seat] = -math.inf

    def next_entry(self) -> Entry | None:
        self._take_stock()
        if self.is_holding:
            return None
        roster, seated = self._roster, self._peers.seated
        if len(self._ledger.chain) == 1 and (carried := {seat.key for seat in roster.seats if seat.carried}):
            # Majorities count machines.
            return CarryOn(tuple(sorted(roster.nodes - carried)))
        if self._identity.secrets.left:
            own = roster.seat_of(roster.host)
            if own is not None and roster.host in roster.nodes and roster.was_taken_over:
                # The last host may have heard the goodbye, and now count a majority without this node.
                return Away(own, left=True)
            self._identity.change(left=False)
        for n, seat in enumerate(roster.seats):
            if peer := seated.get(n):
                if seat.away or (peer.address or seat.address) != seat.address:
                    return Back(n, peer.address or seat.address)
            elif seat.bot or seat.stand_in:
                continue
            elif n in self._left:
                return Away(n, self._left.pop(n))
            elif not seat.away:
                if n in self._missing_since or self._world.now >= self._began + _GATHERING_SECONDS:
                    return Away(n, seat.key is None)
            elif self.clock.is_running and self._is_past_grace(n):
                return StandIn(n)
        return None

    def _take_stock(self) -> None:
        now = self._world.now
        if self._roster.may_go_on(self.present) and not self._suspects_itself:
            self.cut_off_since, self._asked = None, False
        elif self.cut_off_since is None:
            self.cut_off_since = now
        if self._waiting_since is not None:
            self._go_on_waiting(self._waiting_since)
        if self._is_cut_off_for(ASKING_SECONDS) and not self._asked:
            self._asked = True
            self._world.tell(Notice("stranded", say.ALONE if self._suspects_itself else say.STRANDED))
        if self._is_cut_off_for(HOST_SECONDS) and not self._identity.manner.decides:
            if not self._roster.may_go_on(self.present):
                raise TableLost(say.TABLE_LOST)
            self.carry_on()
        heard = max((peer.heard for peer in self._peers.seated.values() if peer.shows_network), default=now)
        if now - heard >= limits.REACH_SECONDS:
            self.clock.stop(heard)
        elif self.is_live and not (self.is_waiting or self.pause.is_on) and now >= self._in_doubt_until:
            self.clock.run()
        else:
            self.clock.stop(now)

    def _go_on_waiting(self, since: float) -> None:
        """A person chooses when to go on. A script waits the grace time, from when the table could."""
        grace = max(self._ledger.terms.grace_seconds, _GATHERING_SECONDS)
        if not self.awaited:
            self._waiting_since, self.is_holding = None, False
        elif self.cut_off_since is not None or self.pause.is_on:
            self._waiting_since = self._world.now
        elif self._world.now - since >= grace and not self._identity.manner.decides:
            self.carry_on()

    def _is_cut_off_for(self, seconds: float) -> bool:
        """That long past the grace time."""
        since = self.cut_off_since
        return since is not None and self._world.now - since >= self._ledger.terms.grace_seconds + seconds

    def _is_past_grace(self, n: int) -> bool:
        seat, grace = self._roster.seats[n], self._ledger.terms.grace_seconds
        if seat.left:
            grace = min(grace, limits.LEFT_SECONDS) if seat.key else 0
        return self.clock.now - self._missing_since.get(n, self._began + _GATHERING_SECONDS) >= grace
