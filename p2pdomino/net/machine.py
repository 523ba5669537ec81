"""The machine that a process's tables share: how quick its disk is, and what no socket reports."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Protocol, TypeVar

import trio

from p2pdomino.net.interfaces import reachable_at
from p2pdomino.wire.addresses import Listening

T = TypeVar("T")

_WATCH_SECONDS = 2
# Going to a thread and back takes the event loop as long as a quick disk takes to flush.
_QUICK_SECONDS = 0.002


class Table(Protocol):
    listening: Listening
    ips: list[str]
    """Where it can be dialled, as far as it knows."""

    def woke(self) -> None: ...

    def moved(self, ips: list[str]) -> None: ...


class Machine:
    def __init__(self) -> None:
        self.tables: set[Table] = set()
        self._flush_seconds = math.inf

    @property
    def has_slow_disk(self) -> bool:
        """Judged by the last flush of any table."""
        return self._flush_seconds > _QUICK_SECONDS

    def time_flush(self, store: Callable[[], T]) -> T:
        began = time.perf_counter()
        stored = store()
        self._flush_seconds = time.perf_counter() - began
        return stored

    async def watch(self) -> None:
        """Tell each table when the machine has slept, or changed networks."""
        while True:
            lead = time.time() - time.monotonic()
            await trio.sleep(_WATCH_SECONDS)
            has_slept = time.time() - time.monotonic() - lead > _WATCH_SECONDS
            look = cache(reachable_at)
            for table in self.tables:
                if has_slept:
                    table.woke()
                if (ips := look(table.listening.bind)) != table.ips:
                    table.moved(ips)


_MACHINE = trio.lowlevel.RunVar[Machine | None]("machine", None)


@contextmanager
def on_this_machine(table: Table) -> Iterator[Machine]:
    if (machine := _MACHINE.get()) is None:
        _MACHINE.set(machine := Machine())
        # No table's nursery can hold it, since any of them may close first.
        trio.lowlevel.spawn_system_task(machine.watch)
    machine.tables.add(table)
    try:
        yield machine
    finally:
        machine.tables.remove(table)
