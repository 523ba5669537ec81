"""What the parts of a node share: the time, chance, who owns each link, and the effects so far."""

import itertools
from collections import deque
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from p2pdomino.fair.dealers import Dealer, fair_deal
from p2pdomino.record.ledger import Ledger
from p2pdomino.table.effects import LOCAL, Close, Dial, Effect, Link, Send, Tell
from p2pdomino.table.events import Event
from p2pdomino.wire.addresses import Address
from p2pdomino.wire.entries import Entry
from p2pdomino.wire.frames import FrameReader, Message, pack

Entropy = Callable[[int], bytes]
T = TypeVar("T")

# Long enough for what was just sent and told to reach the screens.
_SOON_SECONDS = 0.003


class Recorded(NamedTuple):
    """In place of an entry's frame, for the guest in the host's own node: the two read the same ledger."""

    ledger: Ledger
    entry: Entry


class World:
    def __init__(self, entropy: Entropy, now: float, dealer: Dealer = fair_deal) -> None:
        self.dealer = dealer
        self.random = entropy
        self.now = now
        """Stands still while the node does not run, so that nobody is timed for its sleep."""
        self.online = True
        self.soon: float | None = None
        """When work that was put off should get its tick."""
        self.effects: list[Effect] = []
        self.owners: dict[Link, object] = {}
        """The one part of the node that hears each open link."""
        self.readers: dict[Link, FrameReader] = {}
        self.to_guest: deque[Message | Recorded] = deque()
        self.to_host: deque[Message] = deque()
        self._numbers = itertools.count(1)

    def number(self) -> int:
        """One that this node has not used before."""
        return next(self._numbers)

    def owned_by(self, kind: type[T]) -> list[T]:
        return [owner for owner in self.owners.values() if isinstance(owner, kind)]

    def tick_soon(self) -> None:
        if self.soon is None:
            self.soon = self.now + _SOON_SECONDS

    def do(self, effect: Effect) -> None:
        self.effects.append(effect)

    def tell(self, event: Event) -> None:
        self.effects.append(Tell(event))

    def send(self, link: Link, message: Message) -> None:
        if link == LOCAL:
            self.to_guest.append(message)
        else:
            self.effects.append(Send(link, (pack(message),)))

    def send_entries(self, link: Link, frames: Sequence[bytes]) -> None:
        if link != LOCAL and frames:
            self.effects.append(Send(link, frames))

    def dial(self, address: Address) -> Link:
        link = -self.number()
        self.effects.append(Dial(link, address))
        return link

    def close(self, link: Link) -> None:
        self.readers.pop(link, None)
        if self.owners.pop(link, None) is not None:
            self.effects.append(Close(link))
