"""The guests that a host has let in, and the one way that an entry reaches them: disk first."""

from collections import deque

from p2pdomino.errors import TableLost
from p2pdomino.fair.keys import Key, signed_by
from p2pdomino.phrases import Phrase
from p2pdomino.phrases import table as say
from p2pdomino.record.chain import Chain
from p2pdomino.record.ledger import Ledger
from p2pdomino.table.effects import LOCAL, Link, Write
from p2pdomino.table.refusal import Refusal
from p2pdomino.table.world import Recorded, World
from p2pdomino.wire import entries, limits, messages
from p2pdomino.wire.fields import Sitter
from p2pdomino.wire.frames import Message
from p2pdomino.wire.text import clean

_MOST_DEFERRED = 32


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
    def __init__(
        self,
        link: Link,
        hello: messages.Hello,
        response: messages.Response,
        now: float,
        address: str | None = None,
        network: str = "",
    ) -> None:
        self.link, self.hello, self.response, self.address = link, hello, response, address
        self.network = network
        """The host's own address that this guest came by."""
        self.key = hello.key
        self.name = ""
        self.seat: int | None = None
        self.heard = now
        self.chat = Allowance(limits.CHAT_BURST, limits.CHAT_PER_SECOND, now)
        self.idle = Allowance(limits.IDLE_BURST, limits.IDLE_PER_SECOND, now)
        self.deferred: deque[Message] = deque(maxlen=_MOST_DEFERRED)
        """What it sent while the host could not record it."""
        self.told_tiles = (b"", 0)
        self.told_turn = 0
        self.told_status: messages.Status | None = messages.Status(0, ())
        self.wants_seat = hello.wait and hello.key is not None
        self.is_idle = False
        self.hinted = 0

    @property
    def has_heartbeat(self) -> bool:
        """Only a guest with a key promises one; a plain guest may think in silence."""
        return self.link != LOCAL and self.key is not None

    @property
    def shows_network(self) -> bool:
        """Whether hearing it proves that the host can be reached. A carried seat may be on this machine."""
        return self.has_heartbeat and not self.hello.carried

    @property
    def is_outdated(self) -> bool:
        return self.hello.edition < limits.EVENING_EDITION

    @property
    def sitter(self) -> Sitter:
        return Sitter(self.name, None, self.key, self.address, self.hello.edition, self.hello.carried)

    def own_seat(self) -> int:
        if self.seat is None:
            raise Refusal("watching", say.WATCHING)
        return self.seat

    def check(self, statement: bytes, proof: bytes | None) -> None:
        if self.key is not None and not signed_by(self.key, statement, proof):
            raise Refusal("bad_proof", say.NOT_SIGNED)

    def welcome(self, world: World, chain: Chain, seconds_left: float | None = None) -> messages.Welcome:
        """Sends it, and the part of the record that this guest lacks."""
        start = self.response.have if chain.leads_through(self.response.have, self.response.head) else 0
        edition = min(self.hello.edition, limits.EDITION)
        welcome = messages.Welcome(
            limits.PROTOCOL, self.name, self.seat, start, len(chain), seconds_left, edition
        )
        if self.link != LOCAL:
            world.send(self.link, welcome)
            world.send_entries(self.link, chain.frames[start:])
        return welcome


class Peers:
    def __init__(self, world: World, key: Key) -> None:
        self._world, self._key = world, key
        self.by_link: dict[Link, Peer] = {}
        self.seated: dict[int, Peer] = {}

    @property
    def own(self) -> Peer:
        return self.by_link[LOCAL]

    @property
    def watchers(self) -> list[Peer]:
        return [peer for peer in self.by_link.values() if peer.seat is None and peer.link != LOCAL]

    @property
    def waiting(self) -> list[Peer]:
        return [peer for peer in self.watchers if peer.wants_seat]

    def waiter(self, name: str) -> Peer:
        """As typed: case and stray spaces do not count."""
        wanted = clean(name, limits.NAME_LENGTH)
        for peer in self.waiting:
            if peer.name.casefold() == wanted.casefold():
                return peer
        raise Refusal("no_seat", say.NOT_WAITING(name=wanted))

    def tell_seats(self, message: Message) -> None:
        for peer in self.by_link.values():
            if peer.seat is not None or peer.link == LOCAL:
                self._world.send(peer.link, message)

    def dismiss_older_watchers(self) -> None:
        """Before an entry that they would take for cheating."""
        for peer in self.watchers:
            if peer.is_outdated:
                self.say_goodbye(peer, "update", say.UPDATE_TO_FOLLOW)
                self.drop(peer)

    def with_key(self, key: bytes | None) -> Peer | None:
        return next((peer for peer in self.by_link.values() if key and peer.key == key), None)

    def add(self, peer: Peer) -> None:
        self.by_link[peer.link] = peer
        if peer.link != LOCAL:
            self._world.owners[peer.link] = peer
        if peer.seat is not None:
            self.seated[peer.seat] = peer

    def drop(self, peer: Peer) -> None:
        self._world.close(peer.link)
        del self.by_link[peer.link]
        if peer.seat is not None:
            del self.seated[peer.seat]

    def hang_up_on_all(self) -> None:
        for peer in list(self.by_link.values()):
            self.drop(peer)

    def say_goodbye(self, peer: Peer, code: str, why: Phrase) -> None:
        self._world.send(peer.link, messages.Closed(code, str(why)))

    def begin(self, opening: entries.Match) -> Ledger:
        first = Chain().seal(opening, self._key)
        ledger = Ledger(first, self._world.dealer)
        self._publish(ledger, 0, first)
        self._world.to_guest.append(Recorded(ledger, ledger.opening))
        return ledger

    def append(self, ledger: Ledger, entry: entries.Entry) -> None:
        if ledger.chain.size > limits.RECORD_BYTES:
            raise TableLost(say.RECORD_FULL)
        frame = ledger.chain.seal(entry, self._key)
        # Published before it is judged: an entry that convicts somebody must reach everybody.
        self._publish(ledger, len(ledger.chain), frame)
        ledger.add_own(frame, entry)
        self._world.to_guest.append(Recorded(ledger, entry))

    def _publish(self, ledger: Ledger, number: int, frame: bytes) -> None:
        frames = (frame,)
        self._world.do(Write(ledger.opening.id, number, frames, flush=True))
        for link in self.by_link:
            self._world.send_entries(link, frames)
