"""What a finished round is worth."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

from p2pdomino.phrases import Phrase
from p2pdomino.phrases import rulebook as say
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
    def clauses(self) -> Iterable[Phrase]: ...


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

    def clauses(self) -> Iterable[Phrase]:
        yield say.ONE_POINT


class Difference(_WinnersScore):
    def prize(self, own: int, others: int) -> int:
        return max(others - own, 0)

    def clauses(self) -> Iterable[Phrase]:
        yield say.DIFFERENCE


class NearestFive(_WinnersScore):
    def prize(self, own: int, others: int) -> int:
        return (others + 2) // 5 * 5

    def clauses(self) -> Iterable[Phrase]:
        yield say.NEAREST_FIVE


class TeamPips(_WinnersScore):
    def __init__(self, count_all: bool, capicua: int) -> None:
        self.count_all = count_all
        self.capicua = capicua

    def prize(self, own: int, others: int) -> int:
        return own + others if self.count_all else others

    def clauses(self) -> Iterable[Phrase]:
        yield say.ALL_HANDS if self.count_all else say.LOSING_HANDS
        if self.capicua:
            yield say.CAPICUA_SCORES(points=self.capicua)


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

    def clauses(self) -> Iterable[Phrase]:
        yield say.OWN_HAND_WITH_WILDS(points=_WILD_COSTS) if self.wilds else say.OWN_HAND
        if self.double_blank is not None:
            yield say.DOUBLE_BLANK_COUNTS(points=self.double_blank)
        if self.double is not None:
            yield (say.DOUBLES_COUNT if self.double_blank is None else say.OTHER_DOUBLES_COUNT)(
                points=self.double
            )
