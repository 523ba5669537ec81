"""What a node asks of the world. Whoever drives a node carries these out in order.

The one rule: a `Write` with `flush`, and a `Keep`, must reach the disk before any later effect happens.
"""

import itertools
from collections import deque
from collections.abc import Callable, Sequence
from typing import NamedTuple

from p2pdomino.errors import DominoError
from p2pdomino.fair.dealers import Dealer, fair_deal
from p2pdomino.rules import View
from p2pdomino.table.events import Event
from p2pdomino.table.seat_secrets import SeatSecrets
from p2pdomino.wire.addresses import Address
from p2pdomino.wire.frames import Message, pack

Link = int
"""A connection. The driver numbers those that it accepts from 1 up; the node those it dials from -1 down."""

LOCAL: Link = 0
"""Between a host and the guest in the same node. It never reaches the driver."""

Entropy = Callable[[int], bytes]


class Send(NamedTuple):
    link: Link
    frames: Sequence[bytes]


class Dial(NamedTuple):
    """Connect; frames sent meanwhile wait. Failure is reported as the link closing."""

    link: Link
    address: Address


class Close(NamedTuple):
    """Send what is waiting, then hang up."""

    link: Link


class Write(NamedTuple):
    """Make the record of `match` its first `start` entries, followed by `frames`."""

    match: bytes
    start: int
    frames: Sequence[bytes]
    flush: bool


class Keep(NamedTuple):
    """Store the node's secrets; None when there is no longer a seat to come back to."""

    keepsake: SeatSecrets | None


class Think(NamedTuple):
    """Ask a built-in bot for a move, and give it to `Node.thought` with the ticket."""

    ticket: int
    level: str
    view: View


class Wake(NamedTuple):
    """Call `tick` in a moment, once these effects have had time to arrive."""


class Tell(NamedTuple):
    event: Event


class End(NamedTuple):
    """The node is done, by choice or with an error."""

    error: DominoError | None


Effect = Send | Dial | Close | Write | Keep | Think | Wake | Tell | End


class World:
    """The parts of a node share this: the time, a source of randomness, and the effects so far."""

    def __init__(self, entropy: Entropy, now: float, dealer: Dealer = fair_deal) -> None:
        self.dealer = dealer
        self.now = now
        self.random = entropy
        self.effects: list[Effect] = []
        self.local_guest: Callable[[Message], None] = lambda message: None
        self.to_local_host: deque[Message] = deque()
        self._numbers = itertools.count(1)

    def number(self) -> int:
        """One that this node has not used before."""
        return next(self._numbers)

    def do(self, effect: Effect) -> None:
        self.effects.append(effect)

    def tell(self, event: Event) -> None:
        self.effects.append(Tell(event))

    def send(self, link: Link, message: Message) -> None:
        if link == LOCAL:
            self.local_guest(message)
        else:
            self.effects.append(Send(link, (pack(message),)))

    def send_entries(self, link: Link, frames: Sequence[bytes]) -> None:
        """The guest in the host's own node needs none: the two read the same ledger."""
        if link != LOCAL and frames:
            self.effects.append(Send(link, frames))

    def dial(self, address: Address) -> Link:
        link = -self.number()
        self.effects.append(Dial(link, address))
        return link

    def close(self, link: Link) -> None:
        if link != LOCAL:
            self.effects.append(Close(link))
