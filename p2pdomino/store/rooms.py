"""Rooms on disk: one private SQLite file for each seat key, replaced in one transaction."""

import contextlib
import errno
import os
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from p2pdomino.errors import BadInput
from p2pdomino.fair.keys import Key
from p2pdomino.i18n import Phrase, phrase
from p2pdomino.i18n.values import cause
from p2pdomino.node.events import Notice
from p2pdomino.node.room.room import Room
from p2pdomino.store import files, tickets
from p2pdomino.store.home import home
from p2pdomino.store.record_file import numbered
from p2pdomino.store.seats import Saved, SeatFile

FORMAT = 1
_BUSY_SECONDS = 0.5
"""A table that waits longer for another program to let go of the file would lose its guests."""
_LISTS = ("people", "visitors")
"""Each has a table, with a row for each person. The rest of a room is one row for each field."""
_OUT_OF_REACH = {
    sqlite3.SQLITE_BUSY: errno.EBUSY,
    sqlite3.SQLITE_CANTOPEN: errno.EACCES,
    sqlite3.SQLITE_FULL: errno.ENOSPC,
    sqlite3.SQLITE_IOERR: errno.EIO,
    sqlite3.SQLITE_PERM: errno.EACCES,
    sqlite3.SQLITE_READONLY: errno.EACCES,
}
"""The errors that say nothing about what is in the file."""


class _Damaged(OSError):
    """The file is damaged, or from a newer version."""


class RoomFile:
    def __init__(self, secret: bytes, folder: Path | None = None) -> None:
        self._key = Key(secret).public.hex()
        self.path = (folder or home()) / "rooms" / f"{self._key}.sqlite"
        self.warning: Notice | None = None

    @classmethod
    def of(cls, seat: SeatFile, saved: Saved) -> "RoomFile":
        return cls(saved.secrets.secret, seat.folder)

    def peek(self) -> Room | None:
        """The room, or None if it cannot be read. Unlike `load`, it never renames a damaged file."""
        try:
            return self._read()
        except OSError:
            return None

    def trouble(self) -> Phrase | None:
        """Why the file, if there is one, is passed over."""
        try:
            self._read()
        except _Damaged:
            return phrase(
                "The room in {file} is damaged or from a newer version, so it is ignored. "
                "Delete that file if you do not need it.",
                file=files.shown(self._source),
            )
        except OSError as error:
            return _not_opened(self.path, error)
        return None

    def load(self) -> Room:
        """The room, or a new one. A damaged file holds the phones' keys, so it is renamed, not replaced."""
        try:
            try:
                room = self._read()
            except _Damaged:
                room, aside = None, self._set_aside()
                news = phrase(
                    "The room's file is damaged or from a newer version, and is now {file}. "
                    "Phones have to scan again, and ask for their seats."
                )
                self.warning = Notice("room_unreadable", news.format(file=files.shown(aside)))
        except OSError as error:
            raise BadInput(_not_opened(self._source, error)) from None
        if room and not self.path.exists() and (key := tickets.unreadable_key(room)):
            news = phrase("A phone's key in {file} is damaged, so that player has to ask for their seat.")
            self.warning = Notice("seat_unreadable", news.format(file=files.shown(key)))
        room = room or Room()
        room.reopen()
        return room

    def save(self, room: Room) -> None:
        """Raises OSError."""
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not self._update(room):
            self._create(room)
        tickets.delete(self._key)

    def delete(self) -> None:
        files.delete(self.path)
        files.delete(_journal(self.path))
        tickets.delete(self._key)

    @property
    def _source(self) -> Path:
        older = tickets.path_of(self._key)
        return older if os.path.lexists(older) and not os.path.lexists(self.path) else self.path

    def _set_aside(self) -> Path:
        return self._source.rename(next(numbered(self._source.with_suffix(".unreadable"))))

    def _read(self) -> Room | None:
        try:
            self.path.lstat()  # A folder that may not be searched can still hold the room.
        except (FileNotFoundError, NotADirectoryError):
            try:
                return tickets.room_of(self._key)
            except msgspec.DecodeError as error:
                raise _Damaged(str(error)) from None
        return _read(self.path)

    def _update(self, room: Room) -> bool:
        """False if the file is gone or damaged."""
        if not self.path.exists():
            return False
        with contextlib.suppress(_Damaged):
            _write(self.path, room)
            return True
        self._set_aside()
        return False

    def _create(self, room: Room) -> None:
        """Write a draft, and rename it once it is whole."""
        draft = self.path.with_suffix(".new")
        # SQLite would play an earlier file's journal back into the new one.
        for stale in (draft, _journal(draft), _journal(self.path)):
            files.delete(stale)
        draft.touch(mode=0o600)
        _write(draft, room)
        draft.replace(self.path)
        files.flush_folder(self.path.parent)


def _not_opened(path: Path, error: OSError) -> Phrase:
    return phrase(
        "The room in {file} cannot be opened ({cause}). Put that right and try again, "
        "or delete that file if you do not need it.",
        file=files.shown(path),
        cause=cause(error),
    )


def _journal(path: Path) -> Path:
    return path.with_name(f"{path.name}-journal")


@contextlib.contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    """Raises OSError."""
    try:
        with contextlib.closing(sqlite3.connect(path, timeout=_BUSY_SECONDS)) as db:
            yield db
    except (sqlite3.Error, msgspec.MsgspecError, TypeError, UnicodeError) as error:
        if number := _OUT_OF_REACH.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
            raise OSError(number, os.strerror(number)) from None
        raise _Damaged(str(error)) from None


def _read(path: Path) -> Room:
    with _opened(path) as db:
        if db.execute("PRAGMA user_version").fetchone() != (FORMAT,):
            raise _Damaged

        def rows(table: str) -> dict[str, Any]:
            found = db.execute(f"SELECT name, value FROM {table} ORDER BY rowid")
            return {name: msgspec.json.decode(value) for name, value in found}

        return msgspec.convert(rows("room") | {table: rows(table) for table in _LISTS}, Room)


def _write(path: Path, room: Room) -> None:
    fields = msgspec.to_builtins(room)
    tables = {table: fields.pop(table, {}) for table in _LISTS} | {"room": fields}
    with _opened(path) as db, db:
        db.execute("BEGIN IMMEDIATE")
        db.execute(f"PRAGMA user_version = {FORMAT}")
        for table, rows in tables.items():
            db.execute(f"CREATE TABLE IF NOT EXISTS {table} (name TEXT PRIMARY KEY, value TEXT NOT NULL)")
            db.execute(f"DELETE FROM {table}")
            values = ((name, msgspec.json.encode(value).decode()) for name, value in rows.items())
            db.executemany(f"INSERT INTO {table} VALUES (?, ?)", values)
