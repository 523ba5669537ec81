"""Dominoes on a LAN, in the terminal, with a deal nobody has to trust.

The names here, with `p2pdomino.bots`, `p2pdomino.events` and `p2pdomino.testing`, are the public interface.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from p2pdomino.errors import BadInput, CheckFailed, DominoError, NotAdmitted, TableLost

if TYPE_CHECKING:
    from p2pdomino import bots, events, testing
    from p2pdomino.headless.arena import arena
    from p2pdomino.net.connection import Connection
    from p2pdomino.net.opening import connect, host
    from p2pdomino.rules import IllegalMove, Match, Move, Round, Rules, Tile, View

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
    **dict.fromkeys(("IllegalMove", "Match", "Move", "Round", "Rules", "Tile", "View"), "rules"),
    "arena": "headless.arena",
    "Connection": "net.connection",
    "connect": "net.opening",
    "host": "net.opening",
}


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


def __getattr__(name: str) -> object:
    """Each part loads on first use: the engine needs no trio, and the start screen no engine."""
    if name in _HOMES:
        globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
        return globals()[name]
    if name in (*__all__, "rules"):
        return import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
