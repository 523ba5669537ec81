"""What a resumed program needs to serve the same phones again: its port, its links, and who had come."""

import contextlib

import msgspec

from p2pdomino.net.browser_links import new_secret
from p2pdomino.store import files
from p2pdomino.store.home import home


class Ticket(msgspec.Struct, frozen=True):
    """What a guest asked for at the door."""

    name: str
    watch: bool = False
    wait: bool = False
    shared: bool = False


class Served(msgspec.Struct):
    port: int | None = None
    secret: str = msgspec.field(default_factory=lambda: new_secret(8))
    own_secret: str = msgspec.field(default_factory=lambda: new_secret(16))
    tickets: dict[str, Ticket] = {}
    """By each guest's secret token."""


class Register:
    """One file for each seat that serves. Without a disk, phones play on but cannot be resumed."""

    def __init__(self, own_key: str) -> None:
        self._path = home() / "web" / f"{own_key}.json"
        try:
            self.served, self.was_kept = msgspec.json.decode(self._path.read_bytes(), type=Served), True
        except (OSError, msgspec.DecodeError):
            self.served, self.was_kept = Served(), False

    def save(self) -> None:
        with contextlib.suppress(OSError):
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            files.write_private(self._path, msgspec.json.encode(self.served))

    def delete(self) -> None:
        with contextlib.suppress(OSError):
            files.delete(self._path)
