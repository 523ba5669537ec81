"""What a program holds while it is at a table."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path

import trio

from p2pdomino.bots.levels import USUAL
from p2pdomino.net.driver import Driver
from p2pdomino.net.interfaces import reachable_at
from p2pdomino.rules import Move
from p2pdomino.table.events import Event, MatchOver
from p2pdomino.table.host.host import Host
from p2pdomino.wire.addresses import Address
from p2pdomino.wire.limits import PORT


class Connection:
    """A stream of events, and commands that never block. One that cannot be done gives `Refused`.

    Iteration ends after `MatchOver`. It raises `CheckFailed` for a failed audit, and `TableLost`.
    """

    def __init__(self, driver: Driver) -> None:
        self._driver, self._node = driver, driver.node
        self._over = False

    @property
    def address(self) -> str:
        """Where the table is now."""
        route = self._node.roles.recovery.route
        return str(route if route and self._node.host is None else self._own_addresses[0])

    @property
    def invitations(self) -> tuple[str, ...]:
        """While this node hosts, the commands that a friend can type, the most likely to work first."""
        addresses = self._own_addresses if self._node.host else []
        # Some shells read square brackets as a pattern.
        typed = (
            f'"{each}"' if ":" in each.host else str(each).removesuffix(f":{PORT}") for each in addresses
        )
        return tuple(f"p2pdomino join {each}" for each in typed)

    @cached_property
    def _own_addresses(self) -> list[Address]:
        bind, port = self._driver.listening
        return [Address(ip, port or 0) for ip in reachable_at(bind)]

    @property
    def record(self) -> Path | None:
        """This node's copy of the record, once a match has begun."""
        return self._driver.disk.record

    def __aiter__(self) -> "Connection":
        return self

    async def __anext__(self) -> Event:
        if self._over:
            raise StopAsyncIteration
        try:
            event = await self._driver.events.receive()
        except trio.EndOfChannel:
            raise self._driver.error or StopAsyncIteration from None
        self._over = isinstance(event, MatchOver) and not self._node.manner.person
        return event

    def play(self, move: Move | str, turn_id: int) -> None:
        _expect(int, turn_id)
        self._driver.submit(self._node.guest.play, move, turn_id)

    def chat(self, text: str) -> None:
        _expect(str, text)
        self._driver.submit(self._node.guest.chat, text)

    def ready(self) -> None:
        """A person has read the round's result."""
        self._driver.submit(self._node.guest.ready)

    def carry_on(self) -> None:
        """After the notice `stranded`: go on here, without those who are missing."""
        self._driver.submit(self._node.carry_on)

    def start(self) -> None:
        self._as_host(Host.start)

    def _start_when_full(self) -> None:
        self._driver.submit(lambda: self._node.host.start_when_full() if self._node.host else None)

    def add_bot(self, level: str = USUAL) -> None:
        self._as_host(lambda host: host.arranging().add_bot(level))

    def set_bot(self, seat: int, level: str) -> None:
        _expect(int, seat)
        self._as_host(lambda host: host.arranging().set_bot(seat, level))

    def swap(self, seat: int, other: int) -> None:
        _expect(int, seat, other)
        self._as_host(lambda host: host.arranging().swap(seat, other))

    def remove(self, seat: int) -> None:
        _expect(int, seat)
        self._as_host(lambda host: host.remove(seat))

    def rematch(self) -> None:
        self._over = False
        self._as_host(Host.rematch)

    def _as_host(self, command: Callable[[Host], None]) -> None:
        self._driver.submit(lambda: command(self._node.hosting()))


def _expect(kind: type, *arguments: object) -> None:
    """Here, where the caller sees it: raised inside the node, it would end the table."""
    for argument in arguments:
        if not isinstance(argument, kind):
            raise TypeError(f"expected {kind.__name__}, not {type(argument).__name__}")
