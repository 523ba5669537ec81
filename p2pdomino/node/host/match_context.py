"""What the parts of a host share during a match."""

from typing import NamedTuple

from p2pdomino.node.context import NodeContext
from p2pdomino.node.host.peers import Peers
from p2pdomino.node.identity import Identity
from p2pdomino.node.record.ledger import Ledger


class TableClock:
    """A clock that can be stopped. Turns, grace times and the deal's steps are all timed on it."""

    def __init__(self, context: NodeContext) -> None:
        self._context = context
        self._started = context.now
        self._stopped: float | None = None
        self._left_out = 0.0

    @property
    def is_running(self) -> bool:
        return self._stopped is None

    @property
    def now(self) -> float:
        return (self._context.now if self._stopped is None else self._stopped) - self._left_out

    def stop(self, since: float) -> None:
        """`since` may lie in the past, which gives that time back."""
        if self._stopped is None:
            self._stopped = max(since, self._started)

    def run(self) -> None:
        if self._stopped is not None:
            self._left_out += self._context.now - self._stopped
            self._started, self._stopped = self._context.now, None


class MatchContext(NamedTuple):
    node: NodeContext
    identity: Identity
    peers: Peers
    ledger: Ledger
    clock: TableClock
