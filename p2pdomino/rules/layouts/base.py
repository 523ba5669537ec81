"""What every layout does.

Invariants:
- A layout keeps only what the rules need, which is mostly its ends. Its picture is rebuilt from the history.
- Every attribute holds an immutable value, so a copy is a copy of the attributes.
- `ends` are the places open to the player whose turn it is, and `offered` is the first of them for each
  different effect. Before the opening tile there are no ends, and the empty table is offered.
"""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, Final, NamedTuple, Protocol, Self

from p2pdomino.phrases import Phrase
from p2pdomino.rules.ends import EMPTY_TABLE, End
from p2pdomino.rules.moves import Move, Played
from p2pdomino.rules.tiles import Tile

if TYPE_CHECKING:
    from p2pdomino.rules.layouts.line import Line
    from p2pdomino.rules.layouts.trains import Trains
    from p2pdomino.rules.layouts.tree import Tree
    from p2pdomino.rules.plan import Plan

# What follows from laying a tile.
NEXT: Final = 0  # the turn passes on
DEAD: Final = 1  # the turn passes on, and no unplayed tile fits anywhere
AGAIN: Final = 2  # the same player takes another turn
CHAIN: Final = 3  # the same player may lay another tile, or stop


class Laid(NamedTuple):
    """A tile on the table. `first` is its left half in a line, and elsewhere the half nearer the centre."""

    tile: Tile
    first: int
    second: int
    seat: int


class Layout(ABC):
    def __init__(self) -> None:
        self.ends: tuple[End, ...] = ()
        self.offered: tuple[End, ...] = (EMPTY_TABLE,)
        self.points = 0  # what the last tile scored

    @abstractmethod
    def lay(self, move: Move, seat: int, unplayed: int) -> int:
        """Put a legal tile down, and say what follows. `unplayed` no longer holds that tile."""

    @abstractmethod
    def picture(self, history: Sequence[Played]) -> "Line | Tree | Trains": ...

    def passed(self, seat: int, by_choice: bool) -> bool:
        """Note a pass, and say whether it opened a new place to play."""
        return False

    def effect(self, end: End) -> Hashable:
        """Equal for two ends when it makes no difference which of them gets a tile."""
        return end.shows

    def demand(self) -> Phrase | None:
        """A clause on why there is only one place to play, if that is so."""
        return None

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        return twin


class Shape(Protocol):
    """The part of a game that says which layout it is played on."""

    def start(self, plan: "Plan", seat: int) -> Layout:
        """An empty layout, with `seat` to move."""

    def clauses(self) -> Iterable[Phrase]: ...


def laid_tiles(history: Sequence[Played]) -> list[tuple[str | None, Laid]]:
    """The tiles of a history in the order that they came, each with the name of the end that it took."""
    return [
        (move.end, Laid(move.tile, move.touching, move.outward, seat)) for seat, move in history if move.tile
    ]
