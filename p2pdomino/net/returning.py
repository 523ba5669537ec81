"""Which seat, if any, a `join` should take back."""

import contextlib
import secrets

import trio

from p2pdomino.store.files import written_at
from p2pdomino.store.records import Unfinished, unfinished
from p2pdomino.store.seats import Saved, SeatFile, saved_seats
from p2pdomino.wire.addresses import Address
from p2pdomino.wire.frames import FrameReader, Malformed, pack, unpack
from p2pdomino.wire.limits import PROTOCOL
from p2pdomino.wire.messages import TO_GUEST, Seek, Standing

_KNOCK_SECONDS = 1.5


async def claim_seat(address: Address, name: str | None) -> tuple[SeatFile, Saved, Unfinished | None] | None:
    """A free seat at the table that answers there; if nothing does, at the one that was joined there.

    People share machines, so somebody who gives a name gets only a seat that was taken under it.
    """
    seats = [(seat, saved) for seat, saved in saved_seats() if name in (None, saved.keepsake.name)]
    if not seats:
        return None
    table = await _table_at(address)
    for seat, saved in sorted(seats, key=lambda pair: written_at(pair[0].path), reverse=True):
        keepsake = saved.keepsake
        here = keepsake.table == table if table else keepsake.origin == str(address)
        # Loaded again: its last holder may have stored more until a moment ago.
        if here and seat.take() and (latest := seat.load()):
            match = unfinished(seat, latest)
            if match.has_seat if match else table:
                return seat, latest, match
        seat.close()
    return None


async def _table_at(address: Address) -> bytes | None:
    with (
        trio.move_on_after(_KNOCK_SECONDS),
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
