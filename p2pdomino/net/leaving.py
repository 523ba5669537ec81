"""What everything that sits at a table shares. It loads no trio, so that a first screen need not wait."""

import signal
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from p2pdomino.net.connection import Connection

Opening = Callable[[], AbstractAsyncContextManager["Connection"]]
"""A way to a table. Leaving its `async with` leaves the table in good order."""

GOODBYES = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
"""Each of these means leaving by choice."""
