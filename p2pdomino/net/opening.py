"""The three ways to a table: host one, connect to one, or resume one. Leaving the `async with` leaves it.

`_person` is for this package's own screens: it adds scenes to the events, and goes on for a rematch.
"""

import contextlib
import os
import secrets
import time
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import trio

from p2pdomino.errors import BadInput, NotAdmitted
from p2pdomino.net.connection import Connection
from p2pdomino.net.driver import Driver
from p2pdomino.net.interfaces import default_bind, stays_on_loopback
from p2pdomino.net.listening import listen
from p2pdomino.net.returning import claim_seat
from p2pdomino.record.ledger import Ledger
from p2pdomino.rules import Rules
from p2pdomino.store import record_file
from p2pdomino.store.disk import Disk
from p2pdomino.store.files import expanded, shown
from p2pdomino.store.home import login_name, saved_name
from p2pdomino.store.records import Unfinished, latest_unfinished, unfinished_at
from p2pdomino.store.seats import SeatFile
from p2pdomino.table.effects import World
from p2pdomino.table.host.lobby import GRACE_SECONDS, checked_bots, terms_of
from p2pdomino.table.node import Node
from p2pdomino.table.roles import Manner
from p2pdomino.table.seat_secrets import SeatSecrets
from p2pdomino.wire.addresses import Address, Listening
from p2pdomino.wire.limits import NAME_LENGTH, PORT
from p2pdomino.wire.text import clean

File = str | os.PathLike[str]


@asynccontextmanager
async def host(
    rules: Rules | str = "classic",
    *,
    name: str | None = None,
    players: int | None = None,
    bots: int | Sequence[str] = 0,
    seat: bool = True,
    bind: str | None = None,
    port: int = PORT,
    record: File | None = None,
    turn_seconds: float | None = None,
    grace_seconds: float = GRACE_SECONDS,
    sealed: bool = False,
    password: str | None = None,
    _person: bool = False,
) -> AsyncIterator[Connection]:
    """Open a table. It starts once `players` seats are filled, or on `start()`. `bots`: a count or levels."""
    rules = Rules.named(rules) if isinstance(rules, str) else rules
    keepsake = _new_keepsake(name)
    levels = checked_bots(rules, players, bots, seat=seat)
    terms = terms_of(
        rules, keepsake.name, sealed=sealed, turn_seconds=turn_seconds, grace_seconds=grace_seconds
    )
    with _listening(bind or default_bind(), port) as (listening, listener):
        manner = _manner(listening, not seat, _person, password)
        driver = Driver(_node(keepsake, manner), Disk(_path(record), listening), listening, listener)
        async with _driven(driver, driver.node.open, terms, players, levels) as connection:
            yield connection


@asynccontextmanager
async def connect(
    address: str,
    *,
    name: str | None = None,
    watch: bool = False,
    record: File | None = None,
    password: str | None = None,
    _person: bool = False,
) -> AsyncIterator[Connection]:
    """Sit at a table, or take back a seat there that no running process holds."""
    where, bind, keepsake = Address.parse(address), default_bind(), _new_keepsake(name)
    if stays_on_loopback(bind) and not where.is_loopback:
        raise NotAdmitted(
            "loopback", f"P2PDOMINO_BIND keeps this game on this machine: unset it to join {where}."
        )
    claimed = None if watch else await claim_seat(where, None if name is None else keepsake.name)
    seat, saved, match = claimed or (SeatFile(), None, None)
    # Every seat listens from the start, so that the record can name where it would host.
    port = None if watch else (saved.port if saved else 0) or 0
    with contextlib.closing(seat), _listening(bind, port, or_any=True) as (listening, listener):
        manner = _manner(listening, watch, _person, password)
        node = _node(saved.keepsake if saved else keepsake, manner, match)
        driver = Driver(node, Disk(_path(record), listening, seat, match), listening, listener)
        async with _driven(driver, node.join, where) as connection:
            yield connection


@asynccontextmanager
async def resume(
    record: File | None = None,
    *,
    seat: bool = True,
    bind: str | None = None,
    port: int | None = None,
    _person: bool = False,
) -> AsyncIterator[Connection]:
    """Host an unfinished match again, at the same address. If it went on under another host, join that."""
    match = _resumable(_path(record))
    saved, watch = match.saved, not (seat and match.has_seat)
    bind, port = bind or default_bind() or saved.bind, (saved.port or 0) if port is None else port
    with contextlib.closing(match.seat), _listening(bind, port) as (listening, listener):
        node = _node(saved.keepsake, _manner(listening, watch, _person, None), match)
        driver = Driver(node, Disk(None, listening, match.seat, match), listening, listener)
        async with _driven(driver, node.resume) as connection:
            yield connection


@asynccontextmanager
async def _driven(
    driver: Driver, begin: Callable[..., None], *arguments: object
) -> AsyncIterator[Connection]:
    """Errors come out as they were raised, not inside a nursery's group."""
    driver.submit(begin, *arguments)
    try:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(driver.run)
            try:
                await driver.settled.wait()
                if driver.error is not None and not driver.node.roles.admitted:
                    raise driver.error
                yield Connection(driver)
            finally:
                driver.submit(driver.node.leave)
    except BaseExceptionGroup as group:
        if len(group.exceptions) == 1:
            raise group.exceptions[0] from group.exceptions[0].__cause__
        raise


def _resumable(path: Path | None) -> Unfinished:
    match = latest_unfinished() if path is None else unfinished_at(path)
    if match is not None and match.seat.take():
        return match
    if path is None:
        raise BadInput("There is no unfinished match to resume.")
    if Ledger.read(record_file.read(path).frames).over:
        raise BadInput(f"The match in {shown(path)} is finished: `p2pdomino replay` shows it.")
    raise BadInput(
        f"No free seat key here belongs to {shown(path)}: resume it where it was played, once it has stopped."
    )


@contextmanager
def _listening(
    bind: str | None, port: int | None, *, or_any: bool = False
) -> Iterator[tuple[Listening, trio.SocketListener | None]]:
    if port is None:
        yield Listening(bind, None), None
        return
    try:
        listener = listen(bind, port)
    except NotAdmitted:
        if not or_any:
            raise
        listener = listen(bind, 0)
    with listener.socket:
        yield Listening(bind, listener.socket.getsockname()[1]), listener


def _new_keepsake(name: str | None) -> SeatSecrets:
    called = (saved_name() or login_name()) if name is None else name
    return SeatSecrets(secrets.token_bytes(32), clean(called, NAME_LENGTH))


def _manner(listening: Listening, watch: bool, person: bool, password: str | None) -> Manner:
    # A person's lines can come from a pipe, and then there is nobody to slow the bots down for.
    return Manner(listening.port, watch, person, paced=os.isatty(0), password=password or None)


def _node(keepsake: SeatSecrets, manner: Manner, match: Unfinished | None = None) -> Node:
    return Node(keepsake, World(secrets.token_bytes, time.monotonic()), manner, match.frames if match else ())


def _path(file: File | None) -> Path | None:
    return None if file is None else expanded(file)
