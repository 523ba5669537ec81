"""How a face is given a table to open. It loads no trio, so that a first screen need not wait."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from p2pdomino.net.any_table import AnyTable
    from p2pdomino.net.connection import Connection

ConnectionFactory = Callable[[], AbstractAsyncContextManager["Connection"]]
"""Leaving its `async with` leaves the table in good order."""
TableFactory = Callable[[], AbstractAsyncContextManager["AnyTable"]]
"""Opens a real connection or a practice table."""
