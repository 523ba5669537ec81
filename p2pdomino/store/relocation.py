"""Moving one table's files to another data folder, when its own disk has failed."""

import contextlib
import errno
import os
import shutil
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from p2pdomino.node.room.room import Room
from p2pdomino.store.files import delete, expanded
from p2pdomino.store.record_file import RecordWriter
from p2pdomino.store.rooms import RoomFile
from p2pdomino.store.seats import Saved, SeatFile

_ENOUGH_BYTES = 1_000_000
_MOST_OFFERED = 2


class TableFiles(NamedTuple):
    seat: SeatFile
    room: RoomFile | None
    record: RecordWriter | None


def places_with_room() -> tuple[str, ...]:
    """The user's home folder, and drives such as a memory stick."""
    import psutil  # Only a disk that fails pays for loading it.

    drives = (each.mountpoint for each in psutil.disk_partitions() if each.mountpoint != os.sep)
    found = []
    for place in (os.path.expanduser("~"), *drives):  # noqa: PTH111 (Path.home raises for an unknown user)
        with contextlib.suppress(OSError):
            is_writable = Path(place).is_dir() and os.access(place, os.W_OK)
            if is_writable and shutil.disk_usage(place).free > _ENOUGH_BYTES:
                found.append(place)
    return tuple(dict.fromkeys(found))[:_MOST_OFFERED]


def folder_in(typed: str) -> Path:
    """File managers put quotation marks around a path that is copied."""
    return expanded(typed.strip().strip("\"'").replace("\0", "")).absolute() / "p2pdomino"


def copied(old: TableFiles, saved: Saved | None, room: Room | None, folder: Path) -> TableFiles:
    """Write the files anew from memory, the key last, since the old ones are not whole. Raises OSError."""
    folder.mkdir(exist_ok=True)
    if folder.resolve() == old.seat.folder.resolve():
        raise OSError(errno.EEXIST, os.strerror(errno.EEXIST))
    seat, record, room_file = SeatFile(folder / "seats" / old.seat.path.name), None, None
    with contextlib.ExitStack() as undo:
        undo.callback(seat.close)
        if old.record:
            record = RecordWriter(folder / "records" / old.record.path.name, old.record.frames)
            undo.callback(record.close)
            record.save(to_disk=True)
        if saved and room:
            (room_file := RoomFile(saved.secrets.secret, folder)).save(room)
        if saved:
            seat.save(replace(saved, record=os.fsencode(record.path.resolve()) if record else None))
        undo.pop_all()
    return TableFiles(seat, room_file, record)


def retire(old: TableFiles, *, keep_record: bool) -> None:
    """Delete the old files, which would otherwise resume as an earlier round."""
    if old.record:
        old.record.close()
    with contextlib.closing(old.seat), contextlib.suppress(OSError):
        old.seat.delete()
        if old.room:
            old.room.delete()
        if old.record and not keep_record:
            delete(old.record.path)
