"""Stores what a node asks to have stored. A disk that fails costs a warning, never the game."""

import contextlib
import math
import os
import secrets
import time
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import cache
from pathlib import Path

from p2pdomino.phrases import net as say
from p2pdomino.phrases.values import cause
from p2pdomino.room.room import Room
from p2pdomino.store.files import shown
from p2pdomino.store.home import home
from p2pdomino.store.record_file import RecordWriter, check_destination, numbered
from p2pdomino.store.rooms import RoomFile
from p2pdomino.store.seats import FORMAT, Saved, SeatFile
from p2pdomino.store.unfinished import Unfinished, forget_closed_rooms
from p2pdomino.table.effects import Evidence, ForDisk, Keep, KeepRoom, Write
from p2pdomino.table.events import Notice
from p2pdomino.wire.addresses import NOWHERE, Listening

# With nothing new to store, the files are looked at this often, and mended.
_CHECK_SECONDS = 1


class NoDisk:
    record = None

    def apply(self, effects: Sequence[ForDisk]) -> list[Notice]:
        return []

    def close(self) -> None:
        """Nothing is open."""


class Disk:
    def __init__(
        self,
        record: Path | None,
        listening: Listening = NOWHERE,
        seat: SeatFile | None = None,
        unfinished: Unfinished | None = None,
    ) -> None:
        if record is not None:
            check_destination(record)
        self._chosen = record and record.absolute()
        self._seat = seat or SeatFile()
        self._saved = self._seat.load()
        self._secrets = self._saved.secrets if self._saved else None
        self._room: Room | None = None
        self._saved_room: Room | None = None
        self._room_file = RoomFile(self._secrets.secret) if self._secrets else None
        self._match: bytes | None = None
        self._writer: RecordWriter | None = None
        self._failing: set[str] = set()
        self._checked = -math.inf
        self._listening = listening
        self._resolved = cache(Path.resolve)
        if unfinished is not None:
            self._match = unfinished.match
            self._writer = RecordWriter(self._chosen or unfinished.path.absolute(), unfinished.frames)

    @property
    def record(self) -> Path | None:
        return self._writer.path if self._writer else None

    def apply(self, effects: Sequence[ForDisk]) -> list[Notice]:
        check = time.monotonic() >= self._checked + _CHECK_SECONDS
        if check:
            self._checked = time.monotonic()
        elif not effects:
            return []
        for effect in effects:
            if isinstance(effect, Keep):
                self._secrets = effect.secrets
            elif isinstance(effect, KeepRoom):
                self._room = effect.room
            elif isinstance(effect, Write):
                self._writer_for(effect.match).put(effect.start, effect.frames)
        flush = any(not isinstance(effect, Write) or effect.flush for effect in effects)
        notices = [*self._save_record(flush=flush)]
        if check or any(not isinstance(effect, Write) or effect.start == 0 for effect in effects):
            of_room, of_seat = [*self._save_room()], [*self._save_seat()]
            # Without its key a room is of no use, so one warning covers both.
            notices += of_seat if "seat_not_kept" in self._failing else of_room
        for effect in effects:
            if isinstance(effect, Evidence):
                notices += self._save_evidence(effect.frames)
        return notices

    def close(self) -> None:
        self._checked = -math.inf
        self.apply(())
        if self._saved_room and self._saved_room.closed:
            forget_closed_rooms()
        self._seat.close()
        if self._writer is not None:
            self._writer.close()

    def _writer_for(self, match: bytes) -> RecordWriter:
        if self._writer is None or match != self._match:
            if self._chosen is None:
                path = home() / "records" / f"{datetime.now():%Y-%m-%d-%H%M}-{secrets.token_hex(2)}.domino"
            else:
                path = self._chosen if self._writer is None else next(numbered(self._chosen))
            if self._writer is not None:
                # The end of the last match may have come in the same batch as the start of this one.
                with contextlib.closing(self._writer), contextlib.suppress(OSError):
                    self._writer.save(to_disk=True)
            self._match, self._writer = match, RecordWriter(path)
        return self._writer

    def _save_record(self, *, flush: bool) -> Iterator[Notice]:
        if (writer := self._writer) is None:
            return
        try:
            writer.save(to_disk=flush or "disk_failed" in self._failing)
        except OSError as error:
            yield from self._once(Notice("disk_failed", say.RECORD_NOT_SAVED(cause=cause(error))))
            return
        self._failing.discard("disk_failed")
        if older := writer.moved_aside:
            writer.moved_aside = None
            yield Notice("record_moved", say.RECORD_MOVED(file=shown(writer.path), older=shown(older)))

    def _save_seat(self) -> Iterator[Notice]:
        record = os.fsencode(self._resolved(self.record)) if self.record else None
        saved = Saved(FORMAT, self._secrets, *self._listening, record) if self._secrets else None
        try:
            if saved is None and self._saved is not None:
                self._seat.delete()
            elif saved is not None and (saved != self._saved or not self._seat.path.exists()):
                self._seat.save(saved)
        except OSError as error:
            why = say.SEAT_NOT_KEPT(folder=shown(self._seat.path.parent), cause=cause(error))
            yield from self._once(Notice("seat_not_kept", why))
            return
        self._saved = saved
        self._failing.discard("seat_not_kept")

    def _save_room(self) -> Iterator[Notice]:
        """It is kept for as long as the key is."""
        if self._secrets is None:
            with contextlib.suppress(OSError):
                if self._room_file is not None:
                    self._room_file.delete()
            self._room_file = self._saved_room = None
        elif self._room is not None:
            self._room_file = file = self._room_file or RoomFile(self._secrets.secret)
            try:
                if self._room is not self._saved_room or not file.path.exists():
                    file.save(self._room)
            except OSError as error:
                why = say.ROOM_NOT_KEPT(file=shown(file.path), cause=cause(error))
                yield from self._once(Notice("room_not_kept", why))
                return
            self._saved_room = self._room
            self._failing.discard("room_not_kept")

    def _save_evidence(self, frames: Sequence[bytes]) -> Iterator[Notice]:
        assert self.record is not None
        writer = RecordWriter(self.record.with_stem(f"{self.record.stem}-evidence"), frames)
        try:
            with contextlib.closing(writer):
                writer.save(to_disk=True)
        except OSError as error:
            yield Notice("disk_failed", say.RECORD_NOT_SAVED(cause=cause(error)))
        else:
            yield Notice("evidence_kept", say.EVIDENCE_KEPT(file=shown(writer.path)))

    def _once(self, warning: Notice) -> Iterator[Notice]:
        if warning.code not in self._failing:
            self._failing.add(warning.code)
            yield warning
