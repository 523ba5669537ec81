"""Rooms on disk: one private SQLite file for each seat key, replaced in one transaction."""

import contextlib
import os
import sqlite3
from pathlib import Path
from typing import Any

import msgspec

from p2pdomino.fair.keys import Key
from p2pdomino.phrases import net as say
from p2pdomino.room.room import Room
from p2pdomino.store import files, tickets
from p2pdomino.store.home import home
from p2pdomino.store.record_file import numbered
from p2pdomino.table.events import Notice

FORMAT = 1
_LISTS = ("people", "visitors")
"""Each has a table, with a row for each person. The rest of a room is one row for each field."""


class RoomFile:
    def __init__(self, secret: bytes) -> None:
        self._key = Key(secret).public.hex()
        self.path = home() / "rooms" / f"{self._key}.sqlite"
        self.warning: Notice | None = None

    def peek(self) -> Room | None:
        """Changes nothing on disk."""
        try:
            return _read(self.path) if self.path.exists() else tickets.room_of(self._key)
        except (OSError, sqlite3.Error, msgspec.MsgspecError, TypeError, UnicodeError):
            return None

    def load(self) -> Room:
        """A file that cannot be read is set aside, so that the new room does not destroy it."""
        room = self.peek()
        if room is None and os.path.lexists(self.path):
            with contextlib.suppress(OSError):
                aside = self.path.rename(next(numbered(self.path.with_suffix(".unreadable"))))
                self.warning = Notice("room_unreadable", say.ROOM_UNREADABLE(file=files.shown(aside)))
        room = room or Room()
        room.reopen()
        return room

    def save(self, room: Room) -> None:
        """Raises OSError."""
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            if not self._update(room):
                self._create(room)
        except sqlite3.Error as error:
            raise OSError(0, str(error)) from None
        tickets.delete(self._key)

    def delete(self) -> None:
        files.delete(self.path)
        files.delete(_journal(self.path))
        tickets.delete(self._key)

    def _update(self, room: Room) -> bool:
        """False if the file is gone or damaged."""
        if not self.path.exists():
            return False
        try:
            _write(self.path, room)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise
            return False
        return True

    def _create(self, room: Room) -> None:
        """It gets its name only when it is whole."""
        draft = self.path.with_suffix(".new")
        # SQLite would play an earlier file's journal back into the new one.
        for stale in (draft, _journal(draft), _journal(self.path)):
            files.delete(stale)
        draft.touch(mode=0o600)
        _write(draft, room)
        draft.replace(self.path)
        files.flush_folder(self.path.parent)


def _journal(path: Path) -> Path:
    return path.with_name(f"{path.name}-journal")


def _read(path: Path) -> Room | None:
    with contextlib.closing(sqlite3.connect(path)) as db:
        if db.execute("PRAGMA user_version").fetchone() != (FORMAT,):
            return None

        def rows(table: str) -> dict[str, Any]:
            found = db.execute(f"SELECT name, value FROM {table} ORDER BY rowid")
            return {name: msgspec.json.decode(value) for name, value in found}

        return msgspec.convert(rows("room") | {table: rows(table) for table in _LISTS}, Room)


def _write(path: Path, room: Room) -> None:
    fields = msgspec.to_builtins(room)
    tables = {table: fields.pop(table, {}) for table in _LISTS} | {"room": fields}
    with contextlib.closing(sqlite3.connect(path)) as db, db:
        db.execute("BEGIN IMMEDIATE")
        db.execute(f"PRAGMA user_version = {FORMAT}")
        for table, rows in tables.items():
            db.execute(f"CREATE TABLE IF NOT EXISTS {table} (name TEXT PRIMARY KEY, value TEXT NOT NULL)")
            db.execute(f"DELETE FROM {table}")
            values = ((name, msgspec.json.encode(value).decode()) for name, value in rows.items())
            db.executemany(f"INSERT INTO {table} VALUES (?, ?)", values)
