"""What a program holds while it is at a table."""

import copy
import math
from pathlib import Path

import trio

from p2pdomino.net.any_table import AnyTable
from p2pdomino.net.driver import Driver
from p2pdomino.net.interfaces import invitation
from p2pdomino.net.series import Series
from p2pdomino.room.room import Room
from p2pdomino.store.disk import Disk, NoDisk
from p2pdomino.table.events import Event
from p2pdomino.table.unsaved import Unsaved
from p2pdomino.wire import commands


class Connection(AnyTable):
    """A stream of events, and commands that never block. One that cannot be done gives `Refused`.

    Iteration ends after the last `MatchOver`. It raises `CheckFailed` for a failed audit, and `TableLost`.
    """

    def __init__(self, driver: Driver, disk: Disk | NoDisk, matches: int = 1) -> None:
        self._driver, self._node, self._disk = driver, driver.node, disk
        self._series = Series(driver, matches)
        self._events = driver.events
        self._twins: list[trio.MemorySendChannel[Event]] = []

    @property
    def address(self) -> str:
        """Where the table is now."""
        route = self._node.roles.route
        return str(route if route and self._node.host is None else self._driver.addresses[0])

    @property
    def invitations(self) -> tuple[str, ...]:
        """While this node hosts, the commands that a friend can type, the most likely to work first."""
        return tuple(map(invitation, self._driver.addresses)) if self._node.host else ()

    @property
    def record(self) -> Path | None:
        """This node's copy of the record, once a match has begun."""
        return self._disk.record

    async def __anext__(self) -> Event:
        if self._series.is_over:
            raise StopAsyncIteration
        try:
            event = await self._series.next_of(self._events)
        except trio.EndOfChannel:
            for twin in self._twins:
                twin.close()
            raise self._driver.error or StopAsyncIteration from None
        for twin in self._twins:
            twin.send_nowait(event)
        return event

    def _submit(self, command: commands.Command) -> None:
        self._series.submit(command)

    # For this package's own faces.

    @property
    def _room(self) -> Room:
        """To read. Only the node changes it."""
        return self._node.world.room

    @property
    def _unsaved(self) -> Unsaved | None:
        return self._disk.unsaved

    @property
    def _is_elsewhere(self) -> bool:
        return self._disk.is_elsewhere

    @property
    def _bind(self) -> str | None:
        return self._driver.listening.bind

    @property
    def _in_person(self) -> bool:
        return self._node.manner.person

    def _twin(self) -> "Connection":
        """For a second face on the same seat. It gets each event from now on, as this one reads it."""
        twin = copy.copy(self)
        told, twin._events = trio.open_memory_channel[Event](math.inf)
        twin._twins = []
        self._twins.append(told)
        return twin
