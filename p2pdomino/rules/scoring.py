"""What a finished round is worth."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

from p2pdomino.rules.tiles import WILD, Tile

_WILD_COSTS = 10


class Scoring(ABC):
    """The part of a game that turns the last hands into points."""

    lowest_wins = False
    capicua = 0  # the bonus for going out with a tile that fits both ends

    def cost(self, tile: Tile) -> int:
        """What a tile counts for when it is left in a hand."""
        return tile.weight

    @abstractmethod
    def points(self, winners: tuple[int, ...], costs: Sequence[int]) -> list[int]:
        """Each seat's points, given what each hand costs."""

    @abstractmethod
    def clauses(self) -> Iterable[str]: ...


class _WinnersScore(Scoring):
    @abstractmethod
    def prize(self, own: int, others: int) -> int: ...

    def points(self, winners: tuple[int, ...], costs: Sequence[int]) -> list[int]:
        own = 0
        for seat in winners:
            own += costs[seat]
        prize = self.prize(own, sum(costs) - own)
        points = [0] * len(costs)
        for seat in winners:
            points[seat] = prize
        return points


class OnePoint(_WinnersScore):
    def prize(self, own: int, others: int) -> int:
        return 1

    def clauses(self) -> Iterable[str]:
        yield "Each winner of a round scores 1."


class Difference(_WinnersScore):
    def prize(self, own: int, others: int) -> int:
        return max(others - own, 0)

    def clauses(self) -> Iterable[str]:
        yield "The winner scores the pips in the other hands less those in their own, and never below 0."


class NearestFive(_WinnersScore):
    def prize(self, own: int, others: int) -> int:
        return (others + 2) // 5 * 5

    def clauses(self) -> Iterable[str]:
        yield "The winner also scores all the pips in the opponents' hands, rounded to the nearest five."


class TeamPips(_WinnersScore):
    def __init__(self, count_all: bool, capicua: int) -> None:
        self.count_all = count_all
        self.capicua = capicua

    def prize(self, own: int, others: int) -> int:
        return own + others if self.count_all else others

    def clauses(self) -> Iterable[str]:
        yield f"The winners score the pips in {'all four' if self.count_all else 'the two losing'} hands."
        if self.capicua:
            yield (
                f"Going out with a tile that fits both ends, when they differ, is a capicua and scores"
                f" {self.capicua} more."
            )


class OwnHand(Scoring):
    lowest_wins = True

    def __init__(
        self, double: int | None = None, double_blank: int | None = None, wilds: bool = False
    ) -> None:
        self.double = double
        self.double_blank = double_blank
        self.wilds = wilds

    def cost(self, tile: Tile) -> int:
        if tile.is_double:
            if tile.high == 0 and self.double_blank is not None:
                return self.double_blank
            if self.double is not None:
                return self.double
        return tile.weight + _WILD_COSTS * ((tile.high == WILD) + (tile.low == WILD))

    def points(self, winners: tuple[int, ...], costs: Sequence[int]) -> list[int]:
        return list(costs)

    def clauses(self) -> Iterable[str]:
        wilds = f", plus {_WILD_COSTS} for each wild half" if self.wilds else ""
        yield f"Everyone scores the pips left in their own hand{wilds}."
        if self.double_blank is not None:
            yield f"0-0 counts {self.double_blank}."
        if self.double is not None:
            yield f"Every {'' if self.double_blank is None else 'other '}double counts {self.double}."
