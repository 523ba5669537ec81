"""Finding a match that can be taken up again."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from p2pdomino.errors import DominoError
from p2pdomino.fair.keys import Key
from p2pdomino.store.files import written_at
from p2pdomino.store.seats import Saved, SeatFile, saved_seats
from p2pdomino.store.skim import Skim
from p2pdomino.wire.entries import HandOver, MatchOver, RoundOver, TakeOver
from p2pdomino.wire.text import clean_title


@dataclass(frozen=True, slots=True)
class Unfinished:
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


def unfinished(seat: SeatFile, saved: Saved, path: Path | None = None) -> Unfinished | None:
    """The seat's record, or the one at `path`, if it is of an unfinished match that the seat's key is in."""
    path = path or saved.record_path
    if path is None:
        return None
    try:
        record = Skim(path)
        entries = record.every_entry()
    except DominoError:
        return None
    opening, seats = record.opening, record.seats.values()
    key, keys = Key(saved.secrets.secret).public, {n: each.key for n, each in record.seats.items()}
    if any(isinstance(entry, MatchOver) for entry in entries) or key not in (opening.host, *keys.values()):
        return None
    heirs = [keys.get(entry.seat) for entry in entries if isinstance(entry, HandOver | TakeOver)]
    return Unfinished(
        path=path,
        table=clean_title(opening.terms.title),
        game=record.game,
        names=record.names,
        addresses=tuple(each.address for each in seats if each.address),
        people=sum(each.bot is None for each in seats),
        number=1 + sum(isinstance(entry, RoundOver) for entry in entries),
        frames=record.frames,
        match=opening.id,
        was_host=key == [opening.host, *heirs][-1],
        has_seat=key in keys.values(),
        seat=seat,
        saved=saved,
    )


def latest_unfinished() -> Unfinished | None:
    """Of the match that was written to last, the host's copy if it is here."""
    found = all_unfinished()
    latest = next(found, None)
    if latest is None or latest.was_host:
        return latest
    return next((other for other in found if other.match == latest.match and other.was_host), latest)


def unfinished_at(path: Path) -> Unfinished | None:
    """With the seat that wrote this file; for a file that was moved or copied, with the host's."""
    found = [
        match for seat, saved in saved_seats() if (match := unfinished(seat, saved, path)) and seat.is_free()
    ]
    return max(
        found, key=lambda match: (match.saved.record_path == path.resolve(), match.was_host), default=None
    )


def all_unfinished() -> Iterator[Unfinished]:
    """Newest first, each with a seat that is free."""
    for seat, saved in sorted(saved_seats(), key=lambda pair: written_at(pair[1].record_path), reverse=True):
        if seat.is_free() and (match := unfinished(seat, saved)):
            yield match
