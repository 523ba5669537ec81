"""When a search asks, and at which addresses."""

from collections.abc import Iterable
from functools import lru_cache

from p2pdomino.errors import BadInput
from p2pdomino.node.context import NodeContext
from p2pdomino.node.effects import Discover
from p2pdomino.node.failover.election import ANSWER_SECONDS, Question
from p2pdomino.node.identity import Identity
from p2pdomino.wire.addresses import Address, ip_of

LOOK_SECONDS = 0.5
"""Nobody hosts before the others have had this long to say that the match went on elsewhere."""
_POLL_SECONDS, _SLOW_POLL_SECONDS, _DISCOVERY_SECONDS = 0.35, 2.0, 2.0
_MOST_DISCOVERED = 12


class Polling:
    def __init__(self, world: NodeContext, identity: Identity) -> None:
        self._world, self._identity = world, identity
        self._origin = Address.parse(identity.secrets.origin) if identity.secrets.origin else None
        self._next_poll, self._next_discovery = world.now, world.now + LOOK_SECONDS
        self._discovered: list[Address] = []

    def is_due(self, *, eager: bool) -> bool:
        """If so, the questions that have had their time are dropped."""
        world = self._world
        if world.now >= self._next_discovery:
            self._next_discovery = world.now + _DISCOVERY_SECONDS
            world.do(Discover(self._identity.table))
        if world.now < self._next_poll:
            return False
        self._next_poll = world.now + (_POLL_SECONDS if eager else _SLOW_POLL_SECONDS)
        for question in world.owned_by(Question):
            if world.now - question.at >= ANSWER_SECONDS:
                world.close(question.link)
        return True

    def hurry(self) -> None:
        self._next_poll = self._world.now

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
    """A peer's word for an address: never a name to look up, and its loopback is the first host's machine."""
    try:
        address = Address.parse(text)
    except BadInput:
        return None
    if ip_of(address.host) is None:
        return None
    if origin and address.is_loopback and not origin.is_loopback:
        return Address(origin.host, address.port)
    return address
