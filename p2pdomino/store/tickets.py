"""Migration: version 1 kept a table's link in `web/`, and each phone's key in `carried/`."""

import contextlib
import hashlib
import os
import secrets
from pathlib import Path

import msgspec

from p2pdomino.node.room.people import Visitor
from p2pdomino.node.room.room import Room, WebLink
from p2pdomino.store import files
from p2pdomino.store.home import home
from p2pdomino.store.seats import SeatFile


class _Ticket(msgspec.Struct):
    name: str
    shared: bool = False


class _Served(msgspec.Struct):
    port: int
    secret: str
    own_secret: str
    tickets: dict[str, _Ticket] = {}


def room_of(key: str) -> Room | None:
    """Raises `msgspec.DecodeError` for a file that is damaged, and OSError for one that is out of reach."""
    try:
        served = _served(key)
    except (FileNotFoundError, NotADirectoryError):
        return None
    visitors = {token: _visitor(token, ticket) for token, ticket in served.tickets.items()}
    return Room(WebLink(served.port, served.secret, served.own_secret), visitors)


def delete(key: str) -> None:
    """Delete the old files, once the room holds it all. A key that could not be read is left."""
    with contextlib.suppress(OSError, msgspec.DecodeError):
        for token in _served(key).tickets:
            if (seat := _seat_file(token)).load() or not seat.path.exists():
                seat.delete()
        files.delete(path_of(key))


def unreadable_key(room: Room) -> Path | None:
    """The key file of a phone that was migrated without it."""
    seats = map(_seat_file, room.visitors)
    return next((seat.path for seat in seats if os.path.lexists(seat.path) and not seat.load()), None)


def _visitor(token: str, ticket: _Ticket) -> Visitor:
    """Only a phone that asked for a seat has a key, whatever it first said at the door."""
    if saved := _seat_file(token).load():
        secret, checkpoints = saved.secrets.secret, saved.secrets.checkpoints
        return Visitor(name=ticket.name, wish="wait", token=token, secret=secret, checkpoints=checkpoints)
    secret = secrets.token_bytes(32)
    return Visitor(name=ticket.name, wish="watch", token=token, secret=secret, shared=ticket.shared)


def _served(key: str) -> _Served:
    return msgspec.json.decode(path_of(key).read_bytes().decode(errors="replace"), type=_Served)


def path_of(key: str) -> Path:
    return home() / "web" / f"{key}.json"


def _seat_file(token: str) -> SeatFile:
    return SeatFile(home() / "carried" / f"{hashlib.sha256(token.encode()).hexdigest()}.json")
