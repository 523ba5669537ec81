"""The URLs at which browsers reach the table that this program serves."""

import secrets
from dataclasses import dataclass, field

from p2pdomino.net.interfaces import reachable_at
from p2pdomino.wire.addresses import Address, ip_of, is_loopback

# A television's link is typed with a remote control, so no letter looks like another.
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


def new_secret(length: int) -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(length))


@dataclass
class Links:
    bind: str | None
    port: int
    secret: str
    own_secret: str | None
    """None where a script or a bot has this program's own seat."""
    came: bool = False
    """A browser has opened the guests' link."""
    hosts: list[str] = field(default_factory=list)
    """This machine's addresses. The links use the first."""

    def __post_init__(self) -> None:
        self.follow_network()

    def follow_network(self) -> None:
        if set(hosts := reachable_at(self.bind)) != set(self.hosts):
            self.hosts = hosts

    def next_host(self) -> None:
        self.hosts = [*self.hosts[1:], self.hosts[0]]

    @property
    def only_here(self) -> bool:
        return is_loopback(self.hosts[0])

    @property
    def guests(self) -> str:
        return self._url(self.hosts[0], self.secret)

    @property
    def shared(self) -> str:
        return f"{self.guests}/tv"

    @property
    def own(self) -> str | None:
        """Its secret is a fragment, which a browser never sends."""
        ip = ip_of(self.bind or "::")
        here = "127.0.0.1" if ip and ip.is_unspecified else self.hosts[0]
        return self.own_secret and f"{self._url(here, self.secret)}/me#{self.own_secret}"

    def _url(self, host: str, secret: str) -> str:
        return f"http://{Address(host, self.port)}/{secret}"
