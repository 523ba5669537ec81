"""Ends: which tiles fit one, and the moves that lay them there. Only a `Fit` decides what fits."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import cache, partial
from typing import Final

from p2pdomino.i18n import Phrase, phrase
from p2pdomino.rules.moves import Move
from p2pdomino.rules.tiles import EVERY_TILE, HALVES, TILE_AT, WILD, Immutable, Tile, bits_of

# Enough for every choice among the seven tiles that fit an end of the double-six set.
_CACHED_HANDS = 128


class Fit(ABC):
    """The part of a game that says what goes on an end. Each is a constant of its module, called `name`."""

    wild_name: Phrase | None = None  # for a refusal to offer, where a wild tile does not look it

    def __init__(self, name: str) -> None:
        self._name = name

    @abstractmethod
    def needs(self, shows: int) -> int | None:
        """The number that goes against an end, or None if only a wild tile does."""

    @abstractmethod
    def wildness(self, tile: Tile) -> int:
        """How many of a tile's halves go against any end."""

    @abstractmethod
    def allows(self, shows: int, touching: int, outward: int) -> bool: ...

    @abstractmethod
    def clauses(self) -> Iterable[Phrase]: ...

    def __reduce__(self) -> str:
        return self._name


class Matching(Fit):
    """Like against like, and a wild half against anything."""

    def __init__(self, name: str, wild_outward: bool) -> None:
        super().__init__(name)
        self.wild_outward = wild_outward

    def needs(self, shows: int) -> int:
        return shows

    def wildness(self, tile: Tile) -> int:
        return (tile.high == WILD) + (tile.low == WILD)

    def allows(self, shows: int, touching: int, outward: int) -> bool:
        return touching == WILD or (shows in (touching, WILD) and (outward != WILD or self.wild_outward))

    def clauses(self) -> Iterable[Phrase]:
        yield phrase("Lay one tile a turn, with a half against an end that shows the same number.")


MATCHING: Final = Matching("MATCHING", wild_outward=True)
WILDS_INWARD: Final = Matching("WILDS_INWARD", wild_outward=False)


class End(Immutable):
    """A place where a tile may be laid: its `name` in the notation, the half that it `shows`, and the half
    that it `needs`, which is None if only a wild tile will do.

    `fits` is the bit set of the tiles that fit, and `known` is the cache of `lays`.
    """

    __slots__ = ("fit", "fits", "known", "name", "needs", "shows")
    name: str
    shows: int
    needs: int | None
    fit: Fit
    fits: int
    known: dict[int, tuple[Move, ...]]

    def __init__(self, name: str, shows: int, fit: Fit) -> None:
        fits = fitting(shows, fit)
        self._fill(name=name, shows=shows, needs=fit.needs(shows), fit=fit, fits=fits, known={})

    def lays(self, fitting: int) -> tuple[Move, ...]:
        """The moves that lay these tiles here. There is at least one tile, and all of them fit."""
        known, rest = self.known, fitting
        moves: tuple[Move, ...] = ()
        while rest:
            lowest = rest & -rest
            rest ^= lowest
            moves += known.get(lowest) or known.setdefault(lowest, tuple(self._ways(TILE_AT[lowest])))
        if len(known) < _CACHED_HANDS:
            known[fitting] = moves
        return moves

    def _ways(self, tile: Tile) -> list[Move]:
        if not self.name:
            return [Move(tile.high, tile.low)]
        turns = [(tile.low, tile.high)] if tile.is_double else [(tile.low, tile.high), (tile.high, tile.low)]
        return [Move(*turn, self.name) for turn in turns if self.fit.allows(self.shows, *turn)]

    def __repr__(self) -> str:
        return f"End({self.name!r}, {self.shows})"

    def __reduce__(self) -> tuple[object, ...]:
        return end_at, (self.name, self.shows, self.fit)


@cache
def fitting(shows: int, fit: Fit, /) -> int:
    """The bit set of the tiles that fit an end."""
    fits = partial(fit.allows, shows)
    return bits_of(tile for tile in EVERY_TILE if fits(tile.low, tile.high) or fits(tile.high, tile.low))


@cache
def ends_named(name: str, fit: Fit, /) -> tuple[End, ...]:
    """Every end of this name, indexed by the half that it shows."""
    return tuple(End(name, shows, fit) for shows in HALVES)


def end_at(name: str, shows: int, fit: Fit = MATCHING) -> End:
    return ends_named(name, fit)[shows]


# The empty table is a nameless end that takes any tile.
EMPTY_TABLE: Final = end_at("", WILD)
