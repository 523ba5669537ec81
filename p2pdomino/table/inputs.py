"""Everything that can reach a node, as data: how it begins, what its driver saw, and what its player asks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from p2pdomino.rules import Move
from p2pdomino.table.effects import Link
from p2pdomino.wire.addresses import Address
from p2pdomino.wire.fields import Terms
from p2pdomino.wire.messages import Hinted, Idle, Pause, WantSeat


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
    link: Link
    ip: str
    own_ip: str = ""
    """Which of this machine's addresses was dialled."""


@dataclass(frozen=True, slots=True)
class Received:
    link: Link
    data: bytes


@dataclass(frozen=True, slots=True)
class HungUp:
    link: Link


class Tick:
    """Due at `Node.next_tick`."""


class Woke:
    """The machine slept, on a system whose clock leaves sleep out. Any other gap the node sees by itself."""


@dataclass(frozen=True, slots=True)
class Online:
    """Whether this machine has a network that its table could be on."""

    online: bool


@dataclass(frozen=True, slots=True)
class Discovered:
    address: Address


@dataclass(frozen=True, slots=True)
class Thought:
    ticket: int
    move: Move


@dataclass(frozen=True, slots=True)
class Play:
    move: Move | str
    turn: int


@dataclass(frozen=True, slots=True)
class SendChat:
    text: str


class HaveRead:
    pass


class GoOnHere:
    """Without those who are missing."""


@dataclass(frozen=True, slots=True)
class Quit:
    goodbye: bool = True
    """Without one the table sees a lost connection, and holds the seat for the grace time."""


@dataclass(frozen=True, slots=True)
class Ask:
    """Something for the host that needs no more from the guest than being sent."""

    message: Pause | WantSeat | Hinted | Idle


class Adjourn:
    pass


class BeginWhenFull:
    """For a host whose input has ended, so that nobody can say when to begin."""


class HostCommand:
    """Refused unless this node hosts."""


class Begin(HostCommand):
    pass


@dataclass(frozen=True, slots=True)
class AddBot(HostCommand):
    level: str


@dataclass(frozen=True, slots=True)
class SetBot(HostCommand):
    seat: int
    level: str


@dataclass(frozen=True, slots=True)
class Swap(HostCommand):
    seat: int
    other: int


@dataclass(frozen=True, slots=True)
class Remove(HostCommand):
    seat: int


class EndMatch(HostCommand):
    pass


@dataclass(frozen=True, slots=True)
class GiveSeat(HostCommand):
    name: str
    seat: int


@dataclass(frozen=True, slots=True)
class Change(HostCommand):
    """Opens the lobby, with these fields of the terms changed."""

    terms: Mapping[str, object]


class Rematch(HostCommand):
    pass


Beginning = Open | Join | Resume
Report = Accepted | Received | HungUp | Tick | Woke | Online | Discovered | Thought
Request = Play | SendChat | HaveRead | GoOnHere | Quit | Ask | Adjourn | BeginWhenFull | HostCommand
Input = Beginning | Report | Request
