"""Seat files: one for each seat that can be taken back, private to the user, locked while it is played."""

import contextlib
import os
import secrets
import time
from pathlib import Path

import msgspec

from p2pdomino.phrases import net as say
from p2pdomino.store.files import delete, shown, try_lock, write_private
from p2pdomino.store.home import home
from p2pdomino.table.events import Notice
from p2pdomino.table.seat_secrets import SeatSecrets

FORMAT = 1


class Saved(msgspec.Struct, frozen=True):
    format: int
    secrets: SeatSecrets = msgspec.field(name="keepsake")
    bind: str | None
    port: int | None
    """Where the node listened, so that it comes back at the address that the record names."""
    record: bytes | None
    """The path as the system spells it, which need not be valid text."""

    @property
    def record_path(self) -> Path | None:
        return None if self.record is None else Path(os.fsdecode(self.record))


class SeatFile:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path or home() / "seats" / f"{secrets.token_hex(8)}.json"
        self._lock: int | None = None

    def hold(self) -> bool:
        """False if a running process has this seat."""
        if self._lock is not None:
            return True
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # The seat file itself is replaced on every save, so the lock is on a file beside it.
        lock = os.open(self.path.with_suffix(".lock"), os.O_RDWR | os.O_CREAT, 0o600)
        # A second try, since another process may only have been looking.
        for pause in (0, 0.02):
            time.sleep(pause)
            if try_lock(lock):
                self._lock = lock
                return True
        os.close(lock)
        return False

    def take(self) -> bool:
        """Hold a seat that was found on disk, if it is free and still there."""
        with contextlib.suppress(OSError):
            if self.hold() and self.path.exists():
                return True
        self.close()
        return False

    def is_free(self) -> bool:
        free = self.take()
        self.close()
        return free

    def load(self) -> Saved | None:
        """None for a file that this version cannot read, which is left as it is."""
        try:
            saved = msgspec.json.decode(self.path.read_bytes(), type=Saved)
        except (OSError, msgspec.DecodeError, UnicodeError, RecursionError):
            return None
        return saved if saved.format == FORMAT and b"\0" not in (saved.record or b"") else None

    def save(self, saved: Saved) -> None:
        if not self.path.parent.exists():
            self.close()
        self.hold()
        write_private(self.path, msgspec.json.encode(saved))

    def delete(self) -> None:
        delete(self.path)
        self.close()
        delete(self.path.with_suffix(".lock"))

    def close(self) -> None:
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None


def saved_seats() -> list[tuple[SeatFile, Saved]]:
    """Whether or not a running process holds them."""
    return [(seat, saved) for seat in _seat_files() if (saved := seat.load())]


def unreadable_seat() -> Notice | None:
    """A warning of the first seat file that is passed over, since it may be the one that its owner wants."""
    for seat in _seat_files():
        if seat.load() is None and os.path.lexists(seat.path):
            return Notice("seat_unreadable", say.SEAT_UNREADABLE(file=shown(seat.path)))
    return None


def _seat_files() -> list[SeatFile]:
    try:
        return [SeatFile(path) for path in sorted((home() / "seats").glob("*.json"))]
    except OSError:
        return []
