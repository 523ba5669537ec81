"""What every layout does.

Invariants:
- A layout keeps only what the rules need, which is mostly its ends. Its picture is rebuilt from the history.
- A layout is of one of two kinds. A line has few states, so each is a shared value that caches where
  each move leads, and `lay` returns another. The rest change in place, and cache nothing; unless
  one says otherwise, its attributes hold immutable values, so a copy is a copy of the attributes.
- `ends` are the places open to the player whose turn it is, and `offered` is the first of them for each
  different effect. Before the opening tile there are no ends, and the empty table is offered.
"""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from typing import Final, Literal, Protocol, Self

from p2pdomino.i18n import Phrase
from p2pdomino.rules.ends import EMPTY_TABLE, End, Fit
from p2pdomino.rules.layouts.pictures import Picture
from p2pdomino.rules.moves import Move, Played
from p2pdomino.rules.tiles import Tile

_NOTHING: Final[dict[Move, "Layout"]] = {}


class Layout(ABC):
    count: tuple[int, ...] = ()  # the terms of the sum of the ends, where they are counted

    def __init__(self) -> None:
        self.ends: tuple[End, ...] = ()
        self.offered: tuple[End, ...] = (EMPTY_TABLE,)
        self.fits = -1  # the round is stuck unless one of these tiles is unplayed
        # After a tile the turn passes on, unless the same player takes another, or may lay on or stop.
        self.follows: Literal["again", "chain"] | None = None
        self.after = _NOTHING  # the cache of `lay`, by move

    @property
    def doubles(self) -> int:
        """How many ends have a double on them, where that matters."""
        return 0

    @property
    def places(self) -> tuple[End, ...]:
        """The ends, with those that are shut just now."""
        return self.ends

    @abstractmethod
    def lay(self, move: Move, seat: int, unplayed: int) -> "Layout":
        """The layout with a legal tile put down. `unplayed` no longer holds that tile."""

    @abstractmethod
    def picture(self, history: Sequence[Played]) -> Picture: ...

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
        clone = object.__new__(type(self))
        clone.__dict__.update(self.__dict__)
        return clone


class Shape(Protocol):
    """The part of a game that says which layout it is played on."""

    @property
    def fit(self) -> Fit: ...

    def start(self, players: int, seat: int, double: Tile | None) -> Layout:
        """An empty layout, with `seat` to move. `double` is the round's, in a game that has one for each."""

    def end_names(self, players: int) -> tuple[str, ...]:
        """Every name that an end can have."""

    def clauses(self) -> Iterable[Phrase]: ...
