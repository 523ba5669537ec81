"""Carries out a node's `Write` and `Keep` effects. A disk that fails costs a warning, never the game."""

import contextlib
import os
import secrets
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from p2pdomino.store.files import shown
from p2pdomino.store.home import home
from p2pdomino.store.record_file import RecordWriter, check_destination, numbered
from p2pdomino.store.records import Unfinished
from p2pdomino.store.seats import FORMAT, Saved, SeatFile
from p2pdomino.table.effects import Keep, Write
from p2pdomino.table.events import Notice
from p2pdomino.table.seat_secrets import SeatSecrets
from p2pdomino.wire.addresses import NOWHERE, Listening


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
        self._keepsake: SeatSecrets | None = None
        self._saved: Saved | None = None
        self._match: bytes | None = None
        self._writer: RecordWriter | None = None
        self._failing = False
        self._listening = listening
        if unfinished is not None:
            self._keepsake, self._saved = unfinished.saved.keepsake, unfinished.saved
            self._match = unfinished.match
            self._writer = RecordWriter(self._chosen or unfinished.path.absolute(), unfinished.frames)

    @property
    def record(self) -> Path | None:
        return self._writer.path if self._writer else None

    def apply(self, effects: Sequence[Write | Keep]) -> list[Notice]:
        """All of them, with one flush."""
        try:
            self._apply(effects)
        except OSError as error:
            warned, self._failing = self._failing, True
            problem = (
                f"The record cannot be saved ({error.strerror}). Play goes on, but a crash now would lose it."
            )
            return [] if warned else [Notice("disk_failed", problem)]
        self._failing = False
        if self._writer is None or self._writer.moved_aside is None:
            return []
        older, self._writer.moved_aside = self._writer.moved_aside, None
        return [
            Notice(
                "record_moved", f"The record that was in {shown(self._writer.path)} is now {shown(older)}."
            )
        ]

    def close(self) -> None:
        self._seat.close()
        if self._writer is not None:
            self._writer.close()

    def _apply(self, effects: Sequence[Write | Keep]) -> None:
        for effect in effects:
            if isinstance(effect, Keep):
                self._keepsake = effect.keepsake
            else:
                self._writer_for(effect.match).put(effect.start, effect.frames)
        try:
            if self._writer is not None:
                self._writer.save(to_disk=any(isinstance(effect, Keep) or effect.flush for effect in effects))
        finally:
            if self._failing or any(isinstance(effect, Keep) or effect.start == 0 for effect in effects):
                self._save_seat()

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

    def _save_seat(self) -> None:
        record = os.fsencode(self.record.resolve()) if self.record else None
        saved = Saved(FORMAT, self._keepsake, *self._listening, record) if self._keepsake else None
        if saved is None:
            self._seat.delete()
        elif saved != self._saved:
            self._seat.save(saved)
        self._saved = saved
