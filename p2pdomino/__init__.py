"""Dominoes on a LAN, in the terminal, with a deal nobody has to trust.

The names here, with `p2pdomino.bots`, `p2pdomino.events` and `p2pdomino.testing`, are the public interface.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from p2pdomino.errors import BadInput, CheckFailed, DominoError, NotAdmitted, TableLost
from p2pdomino.rules import IllegalMove, Match, Move, Round, Rules, Tile, View

if TYPE_CHECKING:
    from p2pdomino import bots, events, testing
    from p2pdomino.headless.arena import arena
    from p2pdomino.net.connection import Connection
    from p2pdomino.net.opening import connect, host

__all__ = [
    "BadInput",
    "CheckFailed",
    "Connection",
    "DominoError",
    "IllegalMove",
    "Match",
    "Move",
    "NotAdmitted",
    "Round",
    "Rules",
    "TableLost",
    "Tile",
    "View",
    "arena",
    "bots",
    "connect",
    "events",
    "host",
    "testing",
]

_HOMES = {
    "arena": "headless.arena",
    "Connection": "net.connection",
    "connect": "net.opening",
    "host": "net.opening",
}


def __getattr__(name: str) -> object:
    """The rest loads on first use, so that the engine alone needs neither trio nor prompt_toolkit."""
    if name in _HOMES:
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    if name in __all__:
        return import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
