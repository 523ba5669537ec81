"""The tiles on the table, for faces and scripts. A picture is rebuilt from the history; no rule reads it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from p2pdomino.rules.ends import End
from p2pdomino.rules.moves import Played
from p2pdomino.rules.tiles import Tile


class Laid(NamedTuple):
    """A tile on the table. `first` is its left half in a line, and elsewhere the half nearer the centre."""

    tile: Tile
    first: int
    second: int
    seat: int


@dataclass(frozen=True)
class Line:
    """A picture of a line. The last four fields are empty except in a game that counts its ends."""

    tiles: tuple[Laid, ...]  # from left to right
    newest: Tile | None
    four_way: int | None = None  # the place in `tiles` of the four-way double
    up: tuple[Laid, ...] = ()  # from the four-way double outward
    down: tuple[Laid, ...] = ()
    count: tuple[int, ...] = ()  # the terms of the sum of the ends


class Branch(NamedTuple):
    """A tile, the branches that grow from it, and the ends that it has itself."""

    laid: Laid
    children: tuple["Branch", ...]
    ends: tuple[End, ...]


@dataclass(frozen=True)
class Tree:
    """A picture of a tree."""

    root: Branch | None
    double: Tile  # the round's double, which the root is or stands for
    ends: tuple[End, ...]  # by name, with those that are shut while a double waits
    waiting: Tile | None
    needs: int  # how many more tiles the waiting double needs
    newest: Tile | None


class Train(NamedTuple):
    name: str
    owner: int | None  # None for the Mexican train
    tiles: tuple[Laid, ...]  # from the centre outward
    marked: bool
    shows: int


@dataclass(frozen=True)
class Trains:
    """A picture of the trains: the seats' in seat order, then the Mexican train."""

    centre: Tile
    trains: tuple[Train, ...]
    open_double: Tile | None  # the double that must be covered
    newest: Tile | None


Picture = Line | Tree | Trains


def laid_tiles(history: Sequence[Played]) -> list[tuple[str | None, Laid]]:
    """The tiles of a history in the order that they came, each with the name of the end that it took."""
    return [
        (move.end, Laid(move.tile, move.touching, move.outward, seat)) for seat, move in history if move.tile
    ]
