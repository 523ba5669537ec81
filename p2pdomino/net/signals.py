"""What everything that sits at a table shares. It loads no trio, so that a first screen need not wait."""

import signal
from collections.abc import Callable, Iterator
from contextlib import AbstractAsyncContextManager, contextmanager
from types import FrameType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from p2pdomino.net.any_table import AnyTable
    from p2pdomino.net.connection import Connection

ConnectionFactory = Callable[[], AbstractAsyncContextManager["Connection"]]
"""A way to a table. Leaving its `async with` leaves the table in good order."""
TableFactory = Callable[[], AbstractAsyncContextManager["AnyTable"]]
"""The same, or a way to a table that has no node."""

_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
GOODBYES = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]
"""Each of these means leaving by choice. SIGBREAK is Windows' Ctrl-Break, and its closed window."""


@contextmanager
def on_goodbye(handler: Callable[[int, FrameType | None], object]) -> Iterator[None]:
    """For where no event loop can take the signals. Only the main thread may call it."""
    before = {number: signal.signal(number, handler) for number in GOODBYES}
    try:
        yield
    finally:
        for number, usual in before.items():
            signal.signal(number, usual)
