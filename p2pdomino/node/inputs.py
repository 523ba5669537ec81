"""Everything that can reach a node, as data: how it begins, what its driver saw, and what people ask."""

from collections.abc import Sequence
from dataclasses import dataclass

from p2pdomino.node.effects import LinkId
from p2pdomino.node.room.people import Wish
from p2pdomino.node.room.presence import PresenceEvent
from p2pdomino.node.room.room import WebLink
from p2pdomino.node.table_state import Unsaved
from p2pdomino.rules import Move
from p2pdomino.wire.addresses import Address
from p2pdomino.wire.commands import Command
from p2pdomino.wire.fields import Terms


@dataclass(frozen=True, slots=True)
class Open:
    terms: Terms
    players: int | None
    bots: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class Join:
    address: Address


class Resume:
    pass


@dataclass(frozen=True, slots=True)
class Accepted:
    link: LinkId
    ip: str
    own_ip: str = ""
    """Which of this machine's addresses was dialled."""


@dataclass(frozen=True, slots=True)
class Received:
    link: LinkId
    data: bytes


@dataclass(frozen=True, slots=True)
class HungUp:
    link: LinkId


class Tick:
    """Due at `Node.next_tick`."""


class Woke:
    """The machine slept, on a system whose clock leaves sleep out. Any other gap the node sees by itself."""


@dataclass(frozen=True, slots=True)
class Online:
    """Whether this machine has a network that its table could be on."""

    online: bool


@dataclass(frozen=True, slots=True)
class DiskChanged:
    """What the disk has failed to store has changed."""

    unsaved: Unsaved | None


@dataclass(frozen=True, slots=True)
class Discovered:
    address: Address


@dataclass(frozen=True, slots=True)
class BotMoved:
    ticket: int
    move: Move


@dataclass(frozen=True, slots=True)
class Serve:
    """Browsers are served at this link."""

    link: WebLink


@dataclass(frozen=True, slots=True)
class Enter:
    """Somebody at the door has a token, and the table's password if there is one."""

    token: str
    name: str
    wish: Wish = "play"
    shared: bool = False


@dataclass(frozen=True, slots=True)
class FromPage:
    token: str
    what: PresenceEvent | Command


Beginning = Open | Join | Resume
FromDriver = Accepted | Received | HungUp | Tick | Woke | Online | DiskChanged | Discovered | BotMoved
Input = Beginning | FromDriver | Serve | Enter | FromPage | Command
