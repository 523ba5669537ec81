"""Ends: which tiles fit one, and the moves that lay them there. No other file decides what fits."""

from functools import cache
from typing import Final

from p2pdomino.rules.moves import Move
from p2pdomino.rules.tiles import EVERY_TILE, HALVES, WILD, Shared, Tile, bits_of, tiles_of

# Enough for every choice among the seven tiles that fit an end of the double-six set.
_REMEMBERED_HANDS = 128


class End(Shared):
    """A place where a tile may be laid: its `name` in the notation, and the half that it `shows`.

    `fits` is the bit set of the tiles that fit, and `known` holds what `lays` has already worked out.
    """

    __slots__ = ("_wild_outward", "fits", "known", "name", "shows")
    name: str
    shows: int
    fits: int
    known: dict[int, tuple[Move, ...]]
    _wild_outward: bool

    def __init__(self, name: str, shows: int, wild_outward: bool) -> None:
        self._fill(name=name, shows=shows, fits=_fitting(shows), known={}, _wild_outward=wild_outward)

    def lays(self, fitting: int) -> tuple[Move, ...]:
        """The moves that lay these tiles here. There is at least one tile, and all of them fit."""
        if fitting in self.known:
            return self.known[fitting]
        lowest = fitting & -fitting
        if fitting == lowest:
            moves = tuple(self._ways(*tiles_of(fitting)))
        else:
            moves = self.lays(lowest) + self.lays(fitting ^ lowest)
        if fitting == lowest or len(self.known) < _REMEMBERED_HANDS:
            self.known[fitting] = moves
        return moves

    def _ways(self, tile: Tile) -> list[Move]:
        if not self.name:
            return [Move(tile.high, tile.low)]
        turns = [(tile.low, tile.high)] if tile.is_double else [(tile.low, tile.high), (tile.high, tile.low)]
        return [
            Move(touching, outward, self.name)
            for touching, outward in turns
            if touching == WILD
            or (self.shows in (touching, WILD) and (outward != WILD or self._wild_outward))
        ]

    def __repr__(self) -> str:
        return f"End({self.name!r}, {self.shows})"

    def __reduce__(self) -> tuple[object, ...]:
        return end_at, (self.name, self.shows, self._wild_outward)


@cache
def _fitting(shows: int) -> int:
    return bits_of(tile for tile in EVERY_TILE if shows in (tile.high, tile.low, WILD) or tile.low == WILD)


@cache
def ends_named(name: str, wild_outward: bool, /) -> tuple[End, ...]:
    """Every end of this name, indexed by the half that it shows."""
    return tuple(End(name, shows, wild_outward) for shows in HALVES)


def end_at(name: str, shows: int, wild_outward: bool = True) -> End:
    return ends_named(name, wild_outward)[shows]


# The empty table is a nameless end that takes any tile.
EMPTY_TABLE: Final = end_at("", WILD)
