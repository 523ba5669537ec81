"""A round cut down to what a playout needs, and the interface of a layout that can be sketched."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from p2pdomino.rules import Move, Position, Rules
from p2pdomino.rules.layouts.base import Layout


class Spot(Protocol):
    """A layout at one moment, without the names of its ends."""

    @property
    def fits(self) -> int: ...


class Lay(NamedTuple):
    """One way to lay a tile on a spot. Its bit sets are of tiles."""

    bit: int
    cost: int
    double: bool
    wild: int
    points: int
    covered: int  # the suit of the end that it covers
    opened: int  # the suit of the end that it leaves
    move: Move
    to: Any  # whatever its ground needs to find the next spot


class FastState:
    """All but `hands` and `rest` is public. `lacks` and `led` are what an attentive player remembers."""

    __slots__ = (
        "counts",
        "drawable",
        "hands",
        "lacks",
        "led",
        "moves",
        "passes",
        "rest",
        "scores",
        "spot",
        "turn",
        "unplayed",
    )

    def __init__(self, position: Position, spot: Any, lacks: Sequence[int], led: Sequence[int]) -> None:
        self.spot, self.turn, self.unplayed = spot, position.turn or 0, position.unplayed
        self.counts, self.drawable, self.scores = position.counts.copy(), position.drawable, position.scores
        self.moves, self.passes = len(position.log), position.passes
        self.lacks, self.led = list(lacks), list(led)
        self.hands: list[int] = []
        self.rest: list[int] = []

    def dealt(self, hands: Sequence[int], rest: Sequence[int]) -> "FastState":
        """A copy to play on, with these hands and this boneyard."""
        twin = object.__new__(FastState)
        twin.spot, twin.turn, twin.unplayed = self.spot, self.turn, self.unplayed
        twin.counts, twin.drawable, twin.scores = self.counts.copy(), self.drawable, self.scores
        twin.moves, twin.passes = self.moves, self.passes
        twin.lacks, twin.led = self.lacks.copy(), self.led.copy()
        twin.hands, twin.rest = list(hands), list(rest)
        return twin


class Ground(ABC):
    """One kind of layout under one set of rules."""

    TRAITS: tuple[str, ...]

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.doubles = sum(tile.bit for tile in rules.tiles if tile.is_double)

    @abstractmethod
    def spot_of(self, layout: Layout) -> Spot:
        """For a layout with a tile on it."""

    @abstractmethod
    def lays(self, spot: Any, playable: int) -> Sequence[Lay]: ...

    @abstractmethod
    def after(self, spot: Any, lay: Lay, unplayed: int) -> Spot: ...

    @abstractmethod
    def traits(self, sketch: FastState, hand: int, lays: Sequence[Lay]) -> list[tuple[float, ...]]:
        """For each lay, the numbers that `TRAITS` names. They come from one hand and public facts."""

    @abstractmethod
    def lay_of(self, position: Position, move: Move) -> Lay:
        """The engine's legal move as a lay."""

    def layout_of(self, spot: Any) -> Layout | None:
        """A layout that scores as this spot does, if the game's scores depend on its ends."""
        return None


def chance_of_none(sketch: FastState, seat: int, unseen: int) -> tuple[int, float]:
    """The tiles that a seat may hold, and the chance that it does not hold any one of them."""
    pool = unseen & ~sketch.lacks[seat]
    size, count = pool.bit_count(), sketch.counts[seat]
    return pool, 1 - count / size if size > count else 0.0
