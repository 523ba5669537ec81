"""Finding a match that can be taken up again. Records are only skimmed here; a node checks them."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from p2pdomino.errors import DominoError
from p2pdomino.fair.keys import Key
from p2pdomino.record.roster import seats_of
from p2pdomino.store import record_file
from p2pdomino.store.files import written_at
from p2pdomino.store.seats import Saved, SeatFile, saved_seats
from p2pdomino.wire import entries
from p2pdomino.wire.frames import Malformed, unpack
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
        frames = record_file.read(path).frames
        opening, *rest = (entries.ENTRIES.read(unpack(frame)) for frame in frames)
    except (DominoError, Malformed):
        return None
    key = Key(saved.keepsake.secret).public
    if not isinstance(opening, entries.Match) or any(isinstance(entry, entries.MatchOver) for entry in rest):
        return None
    sitters = dict(enumerate(opening.seats)) | {
        e.seat: e.sitter for e in rest if isinstance(e, entries.Seated)
    }
    keys = {seat: sitter.key for seat, sitter in sitters.items()}
    if key != opening.host and key not in keys.values():
        return None
    heirs = [keys.get(entry.seat) for entry in rest if isinstance(entry, entries.HandOver | entries.TakeOver)]
    return Unfinished(
        path=path,
        table=clean_title(opening.terms.title),
        game=clean_title(opening.terms.game),
        names=tuple(sitter.name for sitter in seats_of(list(sitters.values()))),
        addresses=tuple(sitter.address for sitter in sitters.values() if sitter.address),
        people=sum(sitter.bot is None for sitter in sitters.values()),
        number=1 + sum(isinstance(entry, entries.RoundOver) for entry in rest),
        frames=frames,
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
