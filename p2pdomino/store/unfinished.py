"""Finding a match, or a room between matches, that can be taken up again."""

import contextlib
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from p2pdomino.errors import DominoError
from p2pdomino.fair.keys import Key
from p2pdomino.i18n import phrase
from p2pdomino.node.room.room import Room
from p2pdomino.store.files import written_at
from p2pdomino.store.record_file import NewerFormat, Stored, records_in
from p2pdomino.store.rooms import RoomFile
from p2pdomino.store.salvage import valid_prefix
from p2pdomino.store.seats import Saved, SeatFile, saved_seats
from p2pdomino.store.skim import Skim
from p2pdomino.wire.entries import HandOver, MatchOver, RoundOver, TakeOver
from p2pdomino.wire.text import clean_title

NOTHING_TO_RESUME = phrase("There is no unfinished match to resume.")


@dataclass(frozen=True, slots=True)
class Unfinished:
    """A match that can be resumed, with the seat to resume it from."""

    path: Path
    table: str
    game: str
    names: tuple[str, ...]
    addresses: tuple[str, ...]
    people: int
    number: int
    """The round that it stopped in."""
    frames: list[bytes]
    match: bytes
    was_host: bool
    has_seat: bool
    seat: SeatFile
    saved: Saved
    is_damaged: bool = False
    """If so, `frames` are those before the damage."""
    is_only_copy: bool = False
    """No other machine has a seat, and so the record."""


class _Copy(NamedTuple):
    """What one reading of a record file found."""

    path: Path
    state: Literal["whole", "short", "damaged", "ruined", "newer"]
    record: Skim | None = None
    """As much of it as is valid."""


def _read_copy(path: Path, seat: SeatFile) -> _Copy:
    try:
        record = Skim(path)
        record.check_last_signature()
    except NewerFormat:
        return _Copy(path, "newer")
    except DominoError:
        with contextlib.suppress(DominoError):
            if frames := valid_prefix(path):
                return _Copy(path, "damaged", Skim(Stored(frames, 0)))
        return _Copy(path, "ruined")
    # A crash can tear one last entry.
    is_short = len(record.frames) + bool(record.torn) < seat.marked(record.match_entry.id)
    return _Copy(path, "short" if is_short else "whole", record)


def unfinished(seat: SeatFile, saved: Saved, path: Path | None = None) -> Unfinished | None:
    """The seat's record, or the one at `path`, if it is of an unfinished match that the seat's key is in."""
    path = path or saved.record_path
    return _unfinished(seat, saved, _read_copy(path, seat)) if path else None


def _unfinished(seat: SeatFile, saved: Saved, copy: _Copy) -> Unfinished | None:
    path, record, is_damaged = copy.path, copy.record, copy.state != "whole"
    if record is None:
        return _renamed(seat, saved, path) if path == saved.record_path and not written_at(path) else None
    try:
        entries = record.every_entry()
    except DominoError:
        return None
    match_entry, seats = record.match_entry, record.seats.values()
    key, keys = Key(saved.secrets.secret).public, {n: each.key for n, each in record.seats.items()}
    is_over = any(isinstance(entry, MatchOver) for entry in entries)
    if is_over or key not in (match_entry.host, *keys.values()):
        return None
    room = RoomFile.of(seat, saved).peek() if is_damaged else None
    if room and room.terms and room.playing != match_entry.id:
        return None  # It was played to its end.
    heirs = [keys.get(entry.seat) for entry in entries if isinstance(entry, HandOver | TakeOver)]
    is_alone = all(each.proxied or each.key in (None, key) for each in seats)
    return Unfinished(
        path=path,
        table=clean_title(match_entry.terms.title),
        game=record.game,
        names=record.names,
        addresses=tuple(each.address for each in seats if each.address),
        people=sum(each.bot is None for each in seats),
        number=1 + sum(isinstance(entry, RoundOver) for entry in entries),
        frames=record.frames,
        match=match_entry.id,
        was_host=key == [match_entry.host, *heirs][-1],
        has_seat=key in keys.values(),
        seat=seat,
        saved=saved,
        is_damaged=is_damaged,
        is_only_copy=is_alone and key == match_entry.host,
    )


def ruined(seat: SeatFile, saved: Saved) -> Path | None:
    """The seat's record, if it is there and not even its first entry holds."""
    path = saved.record_path
    return path if path and _is_readable(path) and _read_copy(path, seat).state == "ruined" else None


def _is_readable(path: Path) -> bool:
    return bool(written_at(path)) and os.access(path, os.R_OK) and path.is_file()


def _renamed(seat: SeatFile, saved: Saved, gone: Path) -> Unfinished | None:
    """A record is known by the keys in it, so it is looked for where it was, and in the data folder."""
    paths = records_in([gone.parent, seat.folder / "records"])
    key = Key(saved.secrets.secret).public
    for path in sorted(paths - {gone}, key=written_at, reverse=True):
        with contextlib.suppress(OSError):
            is_own = path.is_file() and key in path.read_bytes()
            if is_own and (match := unfinished(seat, saved, path)):
                return match
    return None


def latest_unfinished() -> Unfinished | None:
    """Of the match that was written to last, the host's copy if it is here."""
    found = all_unfinished()
    latest = next(found, None)
    if latest is None or latest.was_host:
        return latest
    return next((other for other in found if other.match == latest.match and other.was_host), latest)


def unfinished_at(path: Path) -> Unfinished | None:
    """With the seat that wrote this file; for a file that was moved or copied, with the host's."""
    seats = saved_seats(path.absolute().parent.parent)
    found = [match for seat, saved in seats if (match := unfinished(seat, saved, path)) and seat.is_free()]
    return max(
        found, key=lambda match: (match.saved.record_path == path.resolve(), match.was_host), default=None
    )


def all_unfinished() -> Iterator[Unfinished]:
    """Newest first, each with a seat that is free."""
    found = [match for seat, saved in saved_seats() if seat.is_free() and (match := unfinished(seat, saved))]
    yield from sorted(found, key=lambda match: written_at(match.path), reverse=True)


@dataclass(frozen=True, slots=True)
class Between:
    """A room whose program stopped in the lobby, or after a match."""

    seat: SeatFile
    saved: Saved
    room: Room
    written: float
    frames: list[bytes]
    """The record of the last match. The room may lack its result, and a guest its end."""
    damaged: Path | None = None
    """The only record of a match that was under way, of which nothing can be read."""


def rooms_between() -> list[Between]:
    """Newest first, each with a seat that is free."""
    found = []
    for seat, saved in saved_seats():
        room = (file := RoomFile.of(seat, saved)).peek()
        if not (room and (room.terms or room.link) and seat.is_free()):
            continue
        copy = _read_copy(saved.record_path, seat) if saved.record_path else None
        if copy and _unfinished(seat, saved, copy):
            continue
        frames, damaged = _finished(copy, room.playing) if copy else [], None
        if copy and copy.state == "ruined" and room.playing and _is_alone(room, saved):
            damaged = copy.path if _is_readable(copy.path) else None
        if (frames or damaged or room.playing is None) and (room.terms or saved.secrets.origin):
            found.append(Between(seat, saved, room, written_at(file.path), frames, damaged))
    return sorted(found, key=lambda each: each.written, reverse=True)


def _is_alone(room: Room, saved: Saved) -> bool:
    here = {Key(each.secret).public for each in room.visitors.values()} | {Key(saved.secrets.secret).public}
    return all(chair.key is None or chair.key in here for chair in room.chairs)


def latest_stop() -> Unfinished | Between | None:
    """A room that was closed by choice gives way to any unfinished match."""
    match, between = latest_unfinished(), next(iter(rooms_between()), None)
    if match and between and (between.room.closed or between.written < written_at(match.path)):
        return match
    return between or match


def forget_closed_rooms() -> None:
    """Delete the closed rooms that no running program has: only the last can be opened again."""
    for each in rooms_between():
        if each.room.closed and each.seat.take():
            with contextlib.suppress(OSError):
                RoomFile.of(each.seat, each.saved).delete()
                each.seat.delete()


def _finished(copy: _Copy, match: bytes | None) -> list[bytes]:
    """The record's frames, if it is undamaged and holds the end of this match, or with None of any."""
    record = copy.record
    if record is None or copy.state == "damaged" or match not in (None, record.match_entry.id):
        return []
    with contextlib.suppress(DominoError):
        return record.frames if any(record.newest_first(MatchOver)) else []
    return []
