"""Which seat, if any, a `join` should take back."""

import contextlib
import secrets

import trio

from p2pdomino.store.records import Unfinished, unfinished
from p2pdomino.store.seats import Saved, SeatFile, free_seats
from p2pdomino.wire.addresses import Address
from p2pdomino.wire.frames import FrameReader, Malformed, pack, unpack
from p2pdomino.wire.limits import PROTOCOL
from p2pdomino.wire.messages import TO_GUEST, Seek, Standing

_KNOCK_SECONDS = 1.5


async def claim_seat(address: Address, name: str) -> tuple[SeatFile, Saved, Unfinished | None] | None:
    """A free seat at the table that answers there; if nothing does, at the one that was joined there."""
    seats = list(free_seats())
    if not seats:
        return None
    table = await _table_at(address)
    found = []
    for seat, saved in seats:
        keepsake = saved.keepsake
        if keepsake.table == table or (table is None and keepsake.origin == str(address)):
            match = unfinished(seat, saved)
            if match or table:
                found.append((seat, saved, match))
    found.sort(key=lambda each: (each[1].keepsake.name == name, each[0].path.stat().st_mtime), reverse=True)
    return next((each for each in found if each[0].hold()), None)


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
