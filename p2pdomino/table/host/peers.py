"""The guests that a host has let in, and the one way that an entry reaches them: disk first."""

from collections import defaultdict, deque
from collections.abc import Callable

from p2pdomino.errors import TableLost
from p2pdomino.fair.keys import Key, signed_by
from p2pdomino.record.ledger import Ledger
from p2pdomino.table.effects import Link, World, Write
from p2pdomino.table.refusal import Refusal
from p2pdomino.wire import limits
from p2pdomino.wire.entries import Entry
from p2pdomino.wire.messages import Hello


class Allowance:
    """A token bucket."""

    def __init__(self, burst: int, per_second: int, now: float) -> None:
        self._burst, self._per_second = burst, per_second
        self._tokens, self._at = float(burst), now

    def spend(self, now: float) -> bool:
        self._tokens = min(self._burst, self._tokens + (now - self._at) * self._per_second)
        self._at = now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True


class Peer:
    def __init__(self, link: Link, hello: Hello, address: str | None, now: float) -> None:
        self.link = link
        self.hello = hello
        self.key = hello.key
        self.address = address
        self.name = ""
        self.seat: int | None = None
        self.since = self.heard = now
        self.chat = Allowance(limits.CHAT_BURST, limits.CHAT_PER_SECOND, now)
        self.idle = Allowance(limits.IDLE_BURST, limits.IDLE_PER_SECOND, now)
        self.told_tiles = (b"", 0)
        self.told_turn = 0

    def own_seat(self) -> int:
        if self.seat is None:
            raise Refusal("watching", "You are watching: only players can do that.")
        return self.seat

    def check(self, statement: bytes, proof: bytes | None) -> None:
        if self.key is not None and not signed_by(self.key, statement, proof):
            raise Refusal("bad_proof", "That was not signed with your seat's key.")


class Room:
    def __init__(self, world: World, key: Key, noted: Callable[[Ledger, Entry | None], None]) -> None:
        self._world = world
        self._key = key
        self._noted = noted
        self.peers: dict[Link, Peer] = {}
        self.seated: dict[int, Peer] = {}
        self._returns: dict[int, deque[float]] = defaultdict(lambda: deque(maxlen=limits.RETURNS))

    @property
    def keys(self) -> set[bytes]:
        return {peer.key for peer in self.peers.values() if peer.key is not None}

    def seat_again(self, seat: int, peer: Peer) -> None:
        self.seated[seat] = peer
        self._returns[seat].append(peer.since)

    def is_holding_up(self, peer: Peer, since: float, patience: float) -> bool:
        """For a seat that has owed an answer `since`. A new connection gets new time, but not for ever."""
        returns = sum(time > since for time in self._returns[peer.own_seat()])
        return returns == limits.RETURNS or self._world.now - max(since, peer.since) >= patience

    def begin(self, first: bytes) -> Ledger:
        ledger = Ledger(first, self._world.dealer)
        self._publish(ledger, 0, first)
        self._noted(ledger, ledger.opening)
        return ledger

    def append(self, ledger: Ledger, entry: Entry) -> None:
        if ledger.chain.size > limits.RECORD_BYTES:
            raise TableLost("The record has reached its size limit, so the table is closed.")
        frame = ledger.chain.seal(entry, self._key)
        # Published before it is judged: an entry that convicts somebody must reach everybody.
        self._publish(ledger, len(ledger.chain), frame)
        ledger.add_own(frame, entry)
        self._noted(ledger, entry)

    def _publish(self, ledger: Ledger, number: int, frame: bytes) -> None:
        frames = (frame,)
        self._world.do(Write(ledger.opening.id, number, frames, flush=True))
        for link in self.peers:
            self._world.send_entries(link, frames)
