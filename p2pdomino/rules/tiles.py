"""Tiles, the sets that they come in, and hands as bit sets.

Invariants:
- There is one object for each tile, so tiles compare by identity.
- A tile's bit is its place in the canonical order: 0-0, 1-0, 1-1, 2-0 ... 12-12, then 0-* ... 9-*, *-*.
  Every set keeps that order, and so does every hand that is read back from its bits.
- WILD is -1. It sorts below every number, and indexes the last entry of a table that goes by half.
"""

import re
from collections.abc import Iterable
from typing import Final, NoReturn

from p2pdomino.errors import BadInput
from p2pdomino.i18n import phrase
from p2pdomino.i18n.values import quoted


class _Wild(int):
    def __repr__(self) -> str:
        return "*"

    def __format__(self, spec: str) -> str:
        return format("*", spec)

    def __reduce__(self) -> str:
        return "WILD"


WILD: Final[int] = _Wild(-1)
HALVES: Final = (*range(13), WILD)

# Two halves with any of the usual marks between them, or two single characters with none.
TILE_PATTERN: Final = (
    r"[\[(]? ?(?:([0-9]{1,2}|[*sw])(?: ?[-|:/,.x\u00d7\u0445\u2010-\u2014\u2212] ?| )([0-9]{1,2}|[*sw])"
    r"|([0-9*sw])([0-9*sw]))(?![0-9])(?: ?[\])])?"
)


class Immutable:
    """A base for values that are shared between rounds, and so must never change."""

    __slots__ = ()

    def _fill(self, **fields: object) -> None:
        for name, value in fields.items():
            object.__setattr__(self, name, value)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"A {type(self).__name__} cannot be changed.")


class Tile(Immutable):
    """A domino. `Tile(3, 6)` and `Tile.parse("6-3")` are the same object."""

    __slots__ = ("bit", "high", "is_double", "low", "weight")
    high: int
    low: int
    weight: int
    is_double: bool
    bit: int

    def __new__(cls, one: int, other: int) -> "Tile":
        try:
            return _BY_HALVES[one, other]
        except (KeyError, TypeError):
            first, second = ("*" if half is WILD else quoted(half) for half in (one, other))
            raise BadInput(phrase("No set has the tile {one}-{other}.", one=first, other=second)) from None

    @staticmethod
    def parse(text: str) -> "Tile":
        """Read `6-3`, `3|6`, `[6|3]`, `63`, `7-*` and the like."""
        found = re.fullmatch(TILE_PATTERN, text.strip().lower()) if isinstance(text, str) else None
        if found is None:
            raise BadInput(phrase("{given} is not a tile. Write one as 6-3.", given=quoted(text)))
        return Tile(*(read_half(half) for half in found.groups() if half))

    def __repr__(self) -> str:
        return f"{self.high}-{self.low}"

    def __format__(self, spec: str) -> str:
        return format(repr(self), spec)

    def __lt__(self, other: "Tile") -> bool:
        return self.bit < other.bit

    def __reduce__(self) -> tuple[object, ...]:
        return Tile, (self.high, self.low)


def read_half(text: str) -> int:
    return int(text) if text.isdigit() else WILD


def _make(place: int, high: int, low: int) -> Tile:
    tile = object.__new__(Tile)
    tile._fill(high=high, low=low, weight=max(high, 0) + max(low, 0), is_double=high == low, bit=1 << place)
    return tile


_PAIRS = [(high, low) for high in range(13) for low in range(high + 1)]
_PAIRS += [(high, WILD) for high in (*range(10), WILD)]
EVERY_TILE: Final = tuple(_make(place, *pair) for place, pair in enumerate(_PAIRS))
_BY_HALVES = {pair: tile for tile in EVERY_TILE for pair in ((tile.high, tile.low), (tile.low, tile.high))}
TILE_AT: Final = {tile.bit: tile for tile in EVERY_TILE}

WILDS: Final = tuple(tile for tile in EVERY_TILE if tile.low == WILD)


def double_set(top: int) -> tuple[Tile, ...]:
    """Every tile from 0-0 to the double of `top`."""
    return EVERY_TILE[: (top + 1) * (top + 2) // 2]


def bits_of(tiles: Iterable[Tile]) -> int:
    bits = 0
    for tile in tiles:
        bits |= tile.bit
    return bits


def tiles_of(bits: int) -> tuple[Tile, ...]:
    tiles: tuple[Tile, ...] = ()
    while bits:
        highest = EVERY_TILE[bits.bit_length() - 1]
        tiles = (highest,) + tiles  # noqa: RUF005 - unpacking would go through a list, at twice the cost
        bits ^= highest.bit
    return tiles
