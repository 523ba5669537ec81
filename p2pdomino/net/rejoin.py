"""Which seat, if any, a `join` should take back."""

import contextlib
import secrets
from itertools import starmap

import trio

from p2pdomino.errors import NotAdmitted
from p2pdomino.i18n import Phrase, phrase, sentences
from p2pdomino.i18n.values import cause
from p2pdomino.net.interfaces import reachable_at
from p2pdomino.store.files import shown, written_at
from p2pdomino.store.home import data_folders
from p2pdomino.store.rooms import RoomFile
from p2pdomino.store.seats import Saved, SeatFile, saved_seats, unreadable_seat
from p2pdomino.store.unfinished import Unfinished, ruined, unfinished
from p2pdomino.wire.addresses import Address
from p2pdomino.wire.frames import FrameReader, Malformed, pack, unpack
from p2pdomino.wire.limits import PROTOCOL
from p2pdomino.wire.messages import TO_GUEST, Seek, Standing

_SEEK_SECONDS = 1.5


async def claim_seat(address: Address, name: str | None) -> tuple[SeatFile, Saved, Unfinished | None] | None:
    """Lock a free stored seat at the table that answers at `address`; if none does, at one that was there.

    People share machines, so somebody who gives a name gets only a seat that was taken under it.
    """
    seats = [(seat, saved) for seat, saved in saved_seats() if name in (None, saved.secrets.name)]
    if not seats:
        return None
    table = await _table_at(address)
    for seat, saved in sorted(seats, key=lambda pair: written_at(pair[0].path), reverse=True):
        here = saved.secrets.table == table if table else _was_at(address, seat, saved)
        # Loaded again: its last holder may have stored more until a moment ago.
        if here and seat.take() and (latest := seat.load()):
            match = unfinished(seat, latest)
            if match.has_seat if match else table:
                return seat, latest, match
        seat.close()
    return None


def explained(refusal: NotAdmitted) -> NotAdmitted:
    """Add the local cause, if any: to the host, a player who lost their key looks like a stranger."""
    if refusal.code != "started":
        return refusal
    seat = SeatFile()
    try:
        seat.hold()
        seat.delete()
    except OSError as error:
        why = phrase(
            "If a seat there was yours, its key could not be kept in {folder} ({cause}), so you cannot"
            " take it back.",
            folder=shown(seat.path.parent),
            cause=cause(error),
        )
        return type(refusal)(refusal.code, sentences(refusal.phrase, why))
    return type(refusal)(refusal.code, or_unreadable(refusal.phrase))


def or_unreadable(no_seat: Phrase) -> Phrase:
    """Add that what was not found may be in a file that cannot be read, if there is such a file."""
    if warning := unreadable_seat():
        return sentences(no_seat, warning.phrase)
    if record := next(filter(None, starmap(ruined, saved_seats())), None):
        why = phrase(
            "The record in {file} is damaged from its start. If the others are still playing, join them"
            " again.",
            file=shown(record),
        )
        return sentences(no_seat, why)
    if gone := [folder for folder in data_folders()[1:] if not written_at(folder)]:
        why = phrase("A match was saved in {folder}, which is not there now: plug that drive in.")
        return sentences(no_seat, why.format(folder=shown(gone[-1])))
    troubles = (RoomFile.of(seat, saved).trouble() for seat, saved in saved_seats())
    return sentences(no_seat, trouble) if (trouble := next(filter(None, troubles), None)) else no_seat


def _was_at(address: Address, seat: SeatFile, saved: Saved) -> bool:
    """Whether that is where the table was first found, one of its players listens, or this seat hosted."""
    if saved.secrets.origin == str(address):
        return True
    match = unfinished(seat, saved)
    own = saved.port == address.port and (address.is_loopback or address.host in reachable_at(saved.bind))
    return match is not None and (own or str(address) in match.addresses)


async def _table_at(address: Address) -> bytes | None:
    with (
        trio.move_on_after(_SEEK_SECONDS),
        contextlib.suppress(OSError, UnicodeError, trio.BrokenResourceError, Malformed),
    ):
        async with await trio.open_tcp_stream(*address) as stream:
            await stream.send_all(pack(Seek(PROTOCOL, secrets.token_bytes(16))))
            reader = FrameReader()
            async for data in stream:
                for frame in reader.feed(bytes(data)):
                    standing = TO_GUEST.read(unpack(frame))
                    return standing.table if isinstance(standing, Standing) else None
    return None
