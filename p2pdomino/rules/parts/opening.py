"""Who opens a round, and with what."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

from p2pdomino.i18n import Phrase, phrase, sentences
from p2pdomino.rules.phrases import our_decision
from p2pdomino.rules.result import Carry, Result
from p2pdomino.rules.tiles import WILD, Tile

ELSE_HEAVIEST = phrase(
    "If no double was dealt, the heaviest tile opens, and among equals the one with the larger half."
)
WINNER_OTHERWISE = phrase("In other rounds the last winner opens, with any tile.")
_START_ROTATES = phrase(
    "A lot picks who starts the first round. After that the start moves on one seat each round."
)


class OpeningRule(ABC):
    """The part of a game that starts each round."""

    heaviest = False  # the starter must lay the heaviest tile of their hand
    may_leave = False  # a starter who may lay any tile may instead pass, and then their partner must
    set_out = False  # the round's double is on the table before the shuffle
    most_rounds: int | None = None

    @abstractmethod
    def starter(self, last: Result | None) -> int | None:
        """The seat that starts the round after `last`, or None for a lot."""

    @abstractmethod
    def clauses(self) -> Iterable[Phrase]: ...

    def by_highest(self, number: int, carry: Carry) -> bool:
        """Whether the highest double opens this round, so that there is no starter."""
        return False

    def calls(self, number: int) -> tuple[Tile, ...]:
        """In any other round, the tiles whose holder opens in place of the starter."""
        return ()

    def double(self, number: int) -> Tile | None:
        return None


def highest_first(tiles: Sequence[Tile]) -> tuple[Tile, ...]:
    return tuple(sorted(tiles, key=lambda tile: (tile.is_double, tile.weight, tile.high), reverse=True))


def next_seat(last: Result) -> int:
    return (last.opened_by + 1) % len(last.scores)


class HeaviestByLot(OpeningRule):
    heaviest = True

    def starter(self, last: Result | None) -> int | None:
        return None

    def clauses(self) -> Iterable[Phrase]:
        by_lot = phrase(
            "A lot picks the starter of every round, who opens with the heaviest tile of their own hand,"
            " without drawing first. Among equals, they choose."
        )
        yield our_decision(by_lot)


class HighestThenWinner(OpeningRule):
    """The highest double opens whenever the match starts, or starts afresh."""

    def starter(self, last: Result | None) -> int | None:
        return last.won_by if last else None

    def by_highest(self, number: int, carry: Carry) -> bool:
        return number == 1 or carry.ties > 0 or bool(carry.wiped)

    def clauses(self) -> Iterable[Phrase]:
        first = phrase("In the first round, and after a tie, whoever holds the highest double opens with it.")
        yield sentences(first, ELSE_HEAVIEST)
        yield WINNER_OTHERWISE


class HighestDouble(HighestThenWinner):
    def __init__(self, ours: bool = False) -> None:
        self.ours = ours

    def by_highest(self, number: int, carry: Carry) -> bool:
        return True

    def clauses(self) -> Iterable[Phrase]:
        rule = phrase("In every round, whoever holds the highest double opens with it.")
        always = sentences(rule, ELSE_HEAVIEST)
        yield our_decision(always) if self.ours else always


class HighestThenWhoWentOut(HighestThenWinner):
    def by_highest(self, number: int, carry: Carry) -> bool:
        return number == 1 or (carry.last is not None and carry.last.blocked)

    def clauses(self) -> Iterable[Phrase]:
        first = phrase(
            "In the first round, and after a blocked one, whoever holds the highest double opens with it."
        )
        later = phrase("In other rounds the player who went out opens, with any tile.")
        yield sentences(first, ELSE_HEAVIEST, later)


class HighestThenLead(OpeningRule):
    """The highest double opens the first round only. Later the winner leads, or the same seat after a tie."""

    def __init__(self, later: Phrase, always_dealt: Tile | None = None) -> None:
        self.later = later
        self.always_dealt = always_dealt  # the top double, if the whole set is dealt

    def starter(self, last: Result | None) -> int | None:
        return None if last is None else self.lead(last)

    def lead(self, last: Result) -> int:
        return last.opened_by if last.won_by is None else last.won_by

    def by_highest(self, number: int, carry: Carry) -> bool:
        return number == 1

    def clauses(self) -> Iterable[Phrase]:
        if self.always_dealt:
            yield phrase("In the first round, whoever holds {tile} opens with it.", tile=self.always_dealt)
        else:
            first = phrase("In the first round, whoever holds the highest double opens with it.")
            yield sentences(first, ELSE_HEAVIEST)
        yield self.later


class HighestThenRotate(HighestThenLead):
    def lead(self, last: Result) -> int:
        return next_seat(last)


class LotThenWhoWentOut(OpeningRule):
    def starter(self, last: Result | None) -> int | None:
        return None if last is None or last.blocked else last.won_by

    def clauses(self) -> Iterable[Phrase]:
        yield phrase(
            "A lot picks who opens the first round, with any tile. Later the player who went out opens, and"
            " after a blocked round there is a new lot."
        )


class LotThenRotate(OpeningRule):
    def starter(self, last: Result | None) -> int | None:
        return None if last is None else next_seat(last)

    def clauses(self) -> Iterable[Phrase]:
        yield sentences(_START_ROTATES, phrase("Any tile opens."))


class _DoubleEachRound(OpeningRule):
    """Each round has its own double, from `top` down to 0-0."""

    def __init__(self, top: int) -> None:
        self.top = top
        self.most_rounds = top + 1

    def double(self, number: int) -> Tile:
        return Tile(self.top + 1 - number, self.top + 1 - number)

    def _sequence(self) -> Phrase:
        if not self.top:
            return phrase("The one round's double is 0-0.")
        return phrase("Each round has its own double, from {first} down to 0-0.", first=self.double(1))


class RoundsDouble(_DoubleEachRound):
    def __init__(self, top: int, wilds: bool = False) -> None:
        super().__init__(top)
        self.stand_ins = (Tile(WILD, WILD),) if wilds else ()

    def starter(self, last: Result | None) -> int | None:
        return None if last is None else last.won_by

    def calls(self, number: int) -> tuple[Tile, ...]:
        return (self.double(number), *self.stand_ins)

    def clauses(self) -> Iterable[Phrase]:
        yield our_decision(phrase("The winner of the last round is the shuffler. A lot picks the first one."))
        wild = (
            phrase("If nobody does, whoever holds the double wild lays that in its place.")
            if self.stand_ins
            else None
        )
        yield sentences(self._sequence(), phrase("Whoever holds it opens with it."), wild)
        yield phrase(
            "If nobody can open, each player in turn, from the shuffler on, draws one tile and passes, until"
            " someone draws a tile that opens and lays it at once. Play goes on from the next seat."
        )


class Centre(_DoubleEachRound, LotThenRotate):
    set_out = True

    def clauses(self) -> Iterable[Phrase]:
        yield sentences(self._sequence(), phrase("It is set out as the centre before the shuffle."))
        yield _START_ROTATES
