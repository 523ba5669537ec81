"""A round reduced to what a rollout needs, and the interface of a layout's fast model."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

from p2pdomino.rules import Move, Position, Rules
from p2pdomino.rules.layouts.base import Layout

Board: TypeAlias = Any
"""A layout at one moment, without the names of its ends. Each model has its own kind, which has `fits`."""


class Lay(NamedTuple):
    """One way to lay a tile on a board. Its bit sets are of tiles."""

    bit: int
    cost: int
    double: bool
    wild: int
    points: int
    covered: int  # the suit of the end that it covers
    opened: int  # the suit of the end that it leaves
    move: Move
    to: Any  # whatever its model needs to find the next board


class FastState:
    """A round's state for rollouts. All but `hands` and `rest`, the boneyard, is public.

    By seat, `lacks` has the tiles that it is thought not to hold, and `led` the suits that it has opened.
    """

    __slots__ = (
        "board",
        "counts",
        "drawable",
        "hands",
        "lacks",
        "led",
        "moves",
        "passes",
        "rest",
        "scores",
        "turn",
        "unplayed",
    )

    def __init__(self, position: Position, board: Board, lacks: Sequence[int], led: Sequence[int]) -> None:
        self.board, self.turn, self.unplayed = board, position.turn or 0, position.unplayed
        self.counts, self.drawable, self.scores = position.counts.copy(), position.drawable, position.scores
        self.moves, self.passes = len(position.log), position.passes
        self.lacks, self.led = list(lacks), list(led)
        self.hands: list[int] = []
        self.rest: list[int] = []

    def dealt(self, hands: Sequence[int], rest: Sequence[int]) -> "FastState":
        """A copy to play on, with these hands and this boneyard."""
        clone = object.__new__(FastState)
        clone.board, clone.turn, clone.unplayed = self.board, self.turn, self.unplayed
        clone.counts, clone.drawable, clone.scores = self.counts.copy(), self.drawable, self.scores
        clone.moves, clone.passes = self.moves, self.passes
        clone.lacks, clone.led = self.lacks.copy(), self.led.copy()
        clone.hands, clone.rest = list(hands), list(rest)
        return clone


class BoardModel(ABC):
    """Move generation and features for one kind of layout, under one set of rules."""

    FEATURES: tuple[str, ...]

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.doubles = sum(tile.bit for tile in rules.tiles if tile.is_double)

    @abstractmethod
    def board_of(self, layout: Layout) -> Board:
        """For a layout with a tile on it."""

    @abstractmethod
    def lays(self, board: Board, playable: int) -> Sequence[Lay]: ...

    @abstractmethod
    def after(self, board: Board, lay: Lay, unplayed: int) -> Board: ...

    @abstractmethod
    def features(self, state: FastState, hand: int, lays: Sequence[Lay]) -> list[tuple[float, ...]]:
        """For each lay, the numbers that `FEATURES` names. They come from one hand and public facts."""

    @abstractmethod
    def lay_of(self, position: Position, move: Move) -> Lay:
        """The engine's legal move as a lay."""

    def layout_of(self, board: Board) -> Layout | None:
        """An engine layout that scores as this board does, if the game's scores depend on its ends."""
        return None


def miss_probability(state: FastState, seat: int, unseen: int) -> tuple[int, float]:
    """The tiles that a seat may hold, and the probability that it lacks a given one of them."""
    pool = unseen & ~state.lacks[seat]
    size, count = pool.bit_count(), state.counts[seat]
    return pool, 1 - count / size if size > count else 0.0
