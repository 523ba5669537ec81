"""Dominoes on a LAN, with a deal nobody has to trust.

The names here, with `p2pdomino.bots`, `p2pdomino.coach`, `p2pdomino.events`, `p2pdomino.testing` and
`p2pdomino.pettingzoo`, are the public interface.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from p2pdomino.errors import BadInput, CheckFailed, DominoError, NotAdmitted, TableLost

if TYPE_CHECKING:
    from p2pdomino import bots, coach, events, testing
    from p2pdomino.contest.arena import arena
    from p2pdomino.contest.report import Report
    from p2pdomino.contest.tournament import TournamentReport, tournament
    from p2pdomino.net.connection import Connection
    from p2pdomino.net.connector import connect, host, resume
    from p2pdomino.node.events import Event
    from p2pdomino.rules import (
        DRAW,
        GAMES,
        PASS,
        Award,
        End,
        IllegalMove,
        Match,
        Move,
        Result,
        Round,
        Rules,
        Tile,
        Train,
        Trains,
        View,
    )
    from p2pdomino.store.past_match import PlayedRound, Record, verify

__all__ = [
    "DRAW",
    "GAMES",
    "PASS",
    "Award",
    "BadInput",
    "CheckFailed",
    "Connection",
    "DominoError",
    "End",
    "Event",
    "IllegalMove",
    "Match",
    "Move",
    "NotAdmitted",
    "PlayedRound",
    "Record",
    "Report",
    "Result",
    "Round",
    "Rules",
    "TableLost",
    "Tile",
    "TournamentReport",
    "Train",
    "Trains",
    "View",
    "arena",
    "bots",
    "coach",
    "connect",
    "events",
    "host",
    "resume",
    "testing",
    "tournament",
    "verify",
]

_HOMES = {
    "arena": "contest.arena",
    "Report": "contest.report",
    **dict.fromkeys(("TournamentReport", "tournament"), "contest.tournament"),
    "Connection": "net.connection",
    **dict.fromkeys(("connect", "host", "resume"), "net.connector"),
    **dict.fromkeys(("DRAW", "GAMES", "PASS", "Award", "End", "IllegalMove", "Match", "Move"), "rules"),
    **dict.fromkeys(("Result", "Round", "Rules", "Tile", "Train", "Trains", "View"), "rules"),
    **dict.fromkeys(("PlayedRound", "Record", "verify"), "store.past_match"),
    "Event": "node.events",
}


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


def __getattr__(name: str) -> object:
    """Each part loads on first use: the engine needs no trio, and the start screen no engine."""
    if name in _HOMES:
        globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
        return globals()[name]
    # pettingzoo is not in __all__, since `import *` must work without that extra.
    if name in (*__all__, "rules", "pettingzoo"):
        return import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
