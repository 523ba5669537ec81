"""The states of a node, and the table of transitions between them. protocol.md draws that table.

A state holds only the data that exists in it. `Roles` makes each change, and can make none that is not here.
"""

from dataclasses import dataclass
from enum import Enum

from p2pdomino.errors import DominoError
from p2pdomino.node.failover.recovery import Search
from p2pdomino.node.guest.uplink import Handshake, Uplink
from p2pdomino.node.host.host import Host


class Starting:
    """Made, and not yet told whether to open, join or resume."""


@dataclass(frozen=True, slots=True)
class Joining:
    """Asking a host to be let in."""

    handshake: Handshake
    search: Search | None
    """The search that found this host. It goes on if the host does not answer."""


@dataclass(frozen=True, slots=True)
class Following:
    uplink: Uplink


@dataclass(frozen=True, slots=True)
class Searching:
    """Without a host, and asking the rest of the table where they stand."""

    search: Search


@dataclass(slots=True)
class Hosting:
    host: Host
    uplink: Uplink
    """From this node's own guest."""
    search: Search | None = None
    """Set while so many are missing that the match may have gone on elsewhere."""
    reopened: bool = False
    """A person has resumed this lobby or carried it on, and another may have done the same."""


class Lingering:
    """The match is over and its host is gone. Whoever missed the end can still get it here."""


@dataclass(frozen=True, slots=True)
class Ended:
    error: DominoError | None


State = Starting | Joining | Following | Searching | Hosting | Lingering | Ended


class Cause(Enum):
    OPENED = "opens a table, or its lobby again"
    DIALLED = "joins, with no record"
    RETURNED = "joins or resumes, with a record"
    WELCOMED = "is welcomed"
    FOUND = "finds a host"
    LOST = "loses the host"
    NAMED = "the record names it as host"
    TOOK_OVER = "takes over"
    YIELDED = "yields to a better claim"
    OUTLIVED = "match over, host gone"
    STOPPED = "quits, gives up, or a check fails"


TRANSITIONS: dict[tuple[type[State], Cause], type[State]] = {
    (Starting, Cause.OPENED): Hosting,
    (Starting, Cause.DIALLED): Joining,
    (Starting, Cause.RETURNED): Searching,
    (Joining, Cause.WELCOMED): Following,
    (Joining, Cause.LOST): Searching,
    (Following, Cause.LOST): Searching,
    (Following, Cause.NAMED): Hosting,
    (Following, Cause.OUTLIVED): Lingering,
    (Searching, Cause.FOUND): Joining,
    (Searching, Cause.NAMED): Hosting,
    (Searching, Cause.TOOK_OVER): Hosting,
    (Searching, Cause.OUTLIVED): Lingering,
    (Hosting, Cause.YIELDED): Searching,
    (Joining, Cause.STOPPED): Ended,
    (Following, Cause.STOPPED): Ended,
    (Searching, Cause.STOPPED): Ended,
    (Hosting, Cause.STOPPED): Ended,
    (Lingering, Cause.STOPPED): Ended,
}
