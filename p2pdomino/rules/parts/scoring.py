"""What a finished round is worth: one Scoring, and then any bonuses."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Final

from p2pdomino.i18n import Phrase, phrase
from p2pdomino.rules.ends import End
from p2pdomino.rules.moves import Move
from p2pdomino.rules.phrases import our_decision
from p2pdomino.rules.result import Award, Carry, Reason
from p2pdomino.rules.tiles import WILD, Tile

ROUND_WON: Final = Reason("round", phrase("round won"))
AFTER_TIE: Final = Reason("after_tie", phrase("after a tie"))
CAPICUA: Final = Reason("capicua", phrase("capicúa"), phrase("¡Capicúa!"))
_DIFFERENCE = Reason("difference", phrase("other hands less own"))
_NEAREST_FIVE = Reason("nearest_five", phrase("other hands, to the nearest five"))
_ALL_HANDS = Reason("all_hands", phrase("all four hands"))
_LOSING_HANDS = Reason("losing_hands", phrase("losing hands"))
_OWN_HAND = Reason("own_hand", phrase("left in hand"))
_WILD_COSTS = 10


@dataclass(slots=True)
class Showdown:
    """A round that somebody won, with every hand face up."""

    winners: tuple[int, ...]
    hands: tuple[tuple[Tile, ...], ...]
    costs: Sequence[int]  # of each hand
    cost_of: Mapping[Tile, int]
    out_with: Move | None  # None in a blocked round
    ends: tuple[End, ...]
    unplayed: int
    number: int
    totals: tuple[int, ...]  # before the round
    carry: Carry

    @property
    def on_both_ends(self) -> bool:
        """Whether the tile that went out would have gone on either end of a line that was there."""
        move = self.out_with
        # Only such a tile can leave both ends showing its outer half.
        return bool(move and move.end and all(end.shows == move.outward for end in self.ends))

    @property
    def both_ways(self) -> bool:
        """Whether it did so on two different ends, which no double can."""
        move = self.out_with
        return move is not None and self.on_both_ends and move.touching != self.ends[0].shows

    @property
    def losing_costs(self) -> tuple[int, ...]:
        costs = [*self.costs]
        for seat in self.winners[::-1]:
            del costs[seat]
        return tuple(costs)


class Scoring(ABC):
    """The part of a game that turns the last hands into points."""

    lowest_wins = False
    counts_pips = True

    def cost(self, tile: Tile) -> int:
        """What a tile counts for when it is left in a hand."""
        return tile.weight

    def itemised(self, hand: Sequence[Tile]) -> list[Award]:
        """The terms of a hand's cost, if it is not just its pips."""
        return []

    @abstractmethod
    def awards(self, end: Showdown) -> tuple[Award, ...]: ...

    @abstractmethod
    def clauses(self) -> Iterable[Phrase]: ...


class Bonus(ABC):
    """A part that adds to what the winners of a round score."""

    @abstractmethod
    def award(self, end: Showdown, so_far: int) -> Award | None:
        """`so_far` is what the scoring and the earlier bonuses gave."""

    def clauses(self) -> Iterable[Phrase]:
        """Empty for a bonus of no points, which only names a win."""
        return ()


class Points(Scoring):
    """The same for every round, whatever is left in the hands."""

    counts_pips = False

    def __init__(self, points: int, *clauses: Phrase) -> None:
        self.points = points
        self._clauses = clauses

    def awards(self, end: Showdown) -> tuple[Award, ...]:
        return (Award(ROUND_WON, end.winners, self.points),) if self.points else ()

    def clauses(self) -> Iterable[Phrase]:
        return self._clauses


class Difference(Scoring):
    def awards(self, end: Showdown) -> tuple[Award, ...]:
        own = end.costs[end.winners[0]]
        figures = (*end.losing_costs, -own) if own else end.losing_costs
        return (Award(_DIFFERENCE, end.winners, max(sum(figures), 0), figures),)

    def clauses(self) -> Iterable[Phrase]:
        yield phrase(
            "The winner scores the pips in the other hands less those in their own, and never below 0."
        )


class NearestFive(Scoring):
    def awards(self, end: Showdown) -> tuple[Award, ...]:
        figures = end.losing_costs
        return (Award(_NEAREST_FIVE, end.winners, (sum(figures) + 2) // 5 * 5, figures),)

    def clauses(self) -> Iterable[Phrase]:
        yield phrase(
            "The winner also scores all the pips in the opponents' hands, rounded to the nearest five."
        )


class TeamPips(Scoring):
    def __init__(self, count_all: bool) -> None:
        self.count_all = count_all

    def awards(self, end: Showdown) -> tuple[Award, ...]:
        if self.count_all:
            return (Award(_ALL_HANDS, end.winners, sum(end.costs), tuple(end.costs)),)
        figures = end.losing_costs
        return (Award(_LOSING_HANDS, end.winners, sum(figures), figures),)

    def clauses(self) -> Iterable[Phrase]:
        if self.count_all:
            yield phrase("The winners score the pips in all four hands.")
        else:
            yield phrase("The winners score the pips in the two losing hands.")


@dataclass(eq=False)
class OwnHand(Scoring):
    double: int | None = None
    double_blank: int | None = None
    wilds: bool = False
    lowest_wins = True

    def cost(self, tile: Tile) -> int:
        penalty = self._penalty(tile)
        return tile.weight + _WILD_COSTS * _wild_halves(tile) if penalty is None else penalty

    def _penalty(self, tile: Tile) -> int | None:
        if not tile.is_double:
            return None
        return self.double_blank if tile.high == 0 and self.double_blank is not None else self.double

    def itemised(self, hand: Sequence[Tile]) -> list[Award]:
        plain = [tile for tile in hand if self._penalty(tile) is None]
        wilds, doubles = sum(map(_wild_halves, plain)), [tile for tile in hand if tile not in plain]
        each = phrase("{count} wild half", "{count} wild halves", count=wilds)
        fined = phrase("{count} double", "{count} doubles", count=len(doubles))
        terms = [
            (phrase("pips", context="in a sum"), sum(tile.weight for tile in plain)),
            (each, wilds * _WILD_COSTS),
            (fined, sum(map(self.cost, doubles))),
        ]
        awards = [Award(_OWN_HAND._replace(label=label), (), points) for label, points in terms if points]
        return awards if wilds or doubles else []

    def awards(self, end: Showdown) -> tuple[Award, ...]:
        cost, costs, hands = end.cost_of.__getitem__, end.costs, enumerate(end.hands)
        return tuple(
            [
                Award(_OWN_HAND, (at,), costs[at], tuple(map(cost, hand)))
                for at, hand in hands
                if hand or costs[at]
            ]
        )

    def clauses(self) -> Iterable[Phrase]:
        if self.wilds:
            own = phrase("Everyone scores the pips left in their own hand, plus {points} for each wild half.")
            yield our_decision(own.format(points=_WILD_COSTS))
        else:
            yield phrase("Everyone scores the pips left in their own hand.")
        if self.double_blank is not None:
            yield phrase("0-0 counts {points}.", points=self.double_blank)
            if self.double is not None:
                yield phrase("Every other double counts {points}.", points=self.double)
        elif self.double is not None:
            yield phrase("Every double counts {points}.", points=self.double)


def _wild_halves(tile: Tile) -> int:
    return (tile.high == WILD) + (tile.low == WILD)


class Capicua(Bonus):
    def __init__(self, points: int) -> None:
        self.points = points

    def award(self, end: Showdown, so_far: int) -> Award | None:
        return Award(CAPICUA, end.winners, self.points) if end.both_ways else None

    def clauses(self) -> Iterable[Phrase]:
        yield phrase(
            "Going out with a tile that fits both ends, when they differ, is a capicua and scores {points}"
            " more.",
            points=self.points,
        )
