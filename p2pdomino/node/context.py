"""What the parts of a node share: the time, randomness, the room, the links, and the effects so far."""

import itertools
from collections import deque
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from p2pdomino.fair.dealers import Dealer, fair_deal
from p2pdomino.fair.keys import NONCE_BYTES
from p2pdomino.node.effects import LOCAL, Close, Dial, Effect, LinkId, Send, Tell, TellPage
from p2pdomino.node.events import Event
from p2pdomino.node.record.ledger import Ledger
from p2pdomino.node.refusal import Refusal
from p2pdomino.node.room.room import Room
from p2pdomino.node.table_state import Unsaved
from p2pdomino.wire.addresses import Address
from p2pdomino.wire.entries import Entry
from p2pdomino.wire.frames import FrameReader, Message, pack
from p2pdomino.wire.messages import Relay

Entropy = Callable[[int], bytes]
T = TypeVar("T")

# Long enough for what was just sent and told to reach the screens.
_SOON_SECONDS = 0.003


class Recorded(NamedTuple):
    """In place of an entry's frame, for the guest in the host's own node: the two read the same ledger."""

    ledger: Ledger
    entry: Entry


class Relayed(NamedTuple):
    """In place of `relay`, between a host and the visitors of its own node."""

    channel: int
    message: Message | Refusal


class NodeContext:
    def __init__(
        self, entropy: Entropy, now: float, dealer: Dealer = fair_deal, room: Room | None = None
    ) -> None:
        self.room = room or Room()
        self.dealer = dealer
        self.random = entropy
        self.now = now
        """Stands still while the node does not run, so that nobody is timed for its sleep."""
        self.online = True
        self.unsaved: Unsaved | None = None
        self.soon: float | None = None
        """The time of the early tick that deferred work has asked for."""
        self.effects: list[Effect] = []
        self.owners: dict[LinkId, object] = {}
        """For each open link, the part of the node that handles its messages."""
        self.readers: dict[LinkId, FrameReader] = {}
        self.channels: dict[LinkId, tuple[LinkId, int]] = {}
        """For a host: each proxied person's link, as their proxy's link and a channel on it."""
        self.pages: dict[str, None] = {}
        """The tokens of the visitors who are shown the table."""
        self.to_guest: deque[Message | Refusal | Recorded | Relayed] = deque()
        self.to_host: deque[Message | Relayed] = deque()
        self._numbers = itertools.count(1)

    def number(self) -> int:
        """A number that this node has not used before."""
        return next(self._numbers)

    def nonce(self) -> bytes:
        """For a NaCl box."""
        return self.random(NONCE_BYTES)

    def owned_by(self, kind: type[T]) -> list[T]:
        return [owner for owner in self.owners.values() if isinstance(owner, kind)]

    def tick_soon(self) -> None:
        if self.soon is None:
            self.soon = self.now + _SOON_SECONDS

    def do(self, effect: Effect) -> None:
        self.effects.append(effect)

    def tell(self, event: Event) -> None:
        """Give an event to this program's own player."""
        self.effects.append(Tell(event))

    def announce(self, event: Event, *, own: bool = True) -> None:
        """Give an event to this program's own player, and to every page that it serves."""
        if own:
            self.tell(event)
        self.effects.extend(TellPage(token, event) for token in self.pages)

    def send(self, link: LinkId, message: Message | Refusal) -> None:
        """A refusal that stays in this node keeps its phrase, and so is read in any language."""
        link, channel = self.channels.get(link, (link, None))
        if link == LOCAL:
            self.to_guest.append(message if channel is None else Relayed(channel, message))
        else:
            frame = pack(message.sent() if isinstance(message, Refusal) else message)
            self.effects.append(Send(link, (frame if channel is None else pack(Relay(channel, frame)),)))

    def send_entries(self, link: LinkId, frames: Sequence[bytes]) -> None:
        """A proxied person gets none: they read their proxy's copy."""
        if link != LOCAL and frames and link not in self.channels:
            self.effects.append(Send(link, frames))

    def dial(self, address: Address) -> LinkId:
        link = -self.number()
        self.effects.append(Dial(link, address))
        return link

    def close(self, link: LinkId) -> None:
        self.readers.pop(link, None)
        self.channels.pop(link, None)
        if self.owners.pop(link, None) is not None:
            self.effects.append(Close(link))
