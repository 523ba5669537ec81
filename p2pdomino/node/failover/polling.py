"""When a search sends its probes, and to which addresses."""

from collections.abc import Iterable
from functools import lru_cache

from p2pdomino.errors import BadInput
from p2pdomino.node.context import NodeContext
from p2pdomino.node.effects import Discover
from p2pdomino.node.failover.election import ANSWER_SECONDS, Probe
from p2pdomino.node.identity import Identity
from p2pdomino.wire.addresses import Address, ip_of

LOOK_SECONDS = 0.5
"""Nobody hosts before the others have had this long to say that the match went on elsewhere."""
_POLL_SECONDS, _SLOW_POLL_SECONDS, _DISCOVERY_SECONDS = 0.35, 2.0, 2.0
_MOST_DISCOVERED = 12


class Polling:
    def __init__(self, context: NodeContext, identity: Identity) -> None:
        self._context, self._identity = context, identity
        self._origin = Address.parse(identity.secrets.origin) if identity.secrets.origin else None
        self._next_poll, self._next_discovery = context.now, context.now + LOOK_SECONDS
        self._discovered: list[Address] = []

    def is_due(self, *, eager: bool) -> bool:
        """Whether to probe now. If so, the probes that have timed out are closed."""
        context = self._context
        if context.now >= self._next_discovery:
            self._next_discovery = context.now + _DISCOVERY_SECONDS
            context.do(Discover(self._identity.table))
        if context.now < self._next_poll:
            return False
        self._next_poll = context.now + (_POLL_SECONDS if eager else _SLOW_POLL_SECONDS)
        for probe in context.owned_by(Probe):
            if context.now - probe.at >= ANSWER_SECONDS:
                context.close(probe.link)
        return True

    def hurry(self) -> None:
        self._next_poll = self._context.now

    def discovered(self, address: Address) -> None:
        if address not in self._discovered:
            self._discovered = [address, *self._discovered][:_MOST_DISCOVERED]
            self.hurry()

    def addresses(self, route: Address | None, named: Iterable[str | None]) -> list[Address]:
        origin = self._origin
        every = [route, origin, *self._discovered, *(_reachable(text, origin) for text in named if text)]
        return [address for address in dict.fromkeys(every) if address]


@lru_cache(maxsize=256)
def _reachable(text: str, origin: Address | None) -> Address | None:
    """An address that a peer named. Never a name to look up, and its loopback is the first host's machine."""
    try:
        address = Address.parse(text)
    except BadInput:
        return None
    if ip_of(address.host) is None:
        return None
    if origin and address.is_loopback and not origin.is_loopback:
        return Address(origin.host, address.port)
    return address
