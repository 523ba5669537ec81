"""Who opens a round, and with what."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

from p2pdomino.rules.phrases import OURS
from p2pdomino.rules.plan import Result
from p2pdomino.rules.tiles import WILD, Tile

_HIGHEST = (
    "whoever holds the highest double opens with it. If no double was dealt, the heaviest tile opens, and"
    " among equals the one with the larger half."
)


class Opening(ABC):
    """The part of a game that starts each round."""

    heaviest = False  # the starter must lay the heaviest tile of their hand
    set_out = False  # the round's double is on the table before the shuffle

    @abstractmethod
    def starter(self, last: Result | None) -> int | None:
        """The seat that starts the round after `last`, or None for a lot."""

    @abstractmethod
    def clauses(self) -> Iterable[str]: ...

    def calls(self, tiles: Sequence[Tile], number: int, after_tie: bool) -> tuple[Tile, ...]:
        return ()

    def double(self, number: int) -> Tile | None:
        return None


def _from_the_top(tiles: Sequence[Tile]) -> tuple[Tile, ...]:
    return tuple(sorted(tiles, key=lambda tile: (tile.is_double, tile.weight, tile.high), reverse=True))


def _next_seat(last: Result) -> int:
    return (last.opened_by + 1) % len(last.scores)


class HeaviestByLot(Opening):
    heaviest = True

    def starter(self, last: Result | None) -> int | None:
        return None

    def clauses(self) -> Iterable[str]:
        yield (
            "A lot picks the starter of every round, who opens with the heaviest tile of their own hand,"
            f" without drawing first. Among equals, they choose {OURS}."
        )


class HighestDouble(Opening):
    def starter(self, last: Result | None) -> int | None:
        return 0

    def calls(self, tiles: Sequence[Tile], number: int, after_tie: bool) -> tuple[Tile, ...]:
        return _from_the_top(tiles)

    def clauses(self) -> Iterable[str]:
        yield f"In every round, {_HIGHEST}"


class HighestThenWinner(Opening):
    def starter(self, last: Result | None) -> int | None:
        return 0 if last is None or last.won_by is None else last.won_by

    def calls(self, tiles: Sequence[Tile], number: int, after_tie: bool) -> tuple[Tile, ...]:
        return _from_the_top(tiles) if number == 1 or after_tie else ()

    def clauses(self) -> Iterable[str]:
        yield f"In the first round, and after a tie, {_HIGHEST}"
        yield "In other rounds the last winner opens, with any tile."


class HighestThenLead(Opening):
    def __init__(self, rotate: bool, always_dealt: Tile | None = None) -> None:
        self.rotate = rotate
        self.always_dealt = always_dealt  # the top double, if the whole set is dealt

    def starter(self, last: Result | None) -> int | None:
        if last is None:
            return 0
        if self.rotate:
            return _next_seat(last)
        return last.opened_by if last.won_by is None else last.won_by

    def calls(self, tiles: Sequence[Tile], number: int, after_tie: bool) -> tuple[Tile, ...]:
        return _from_the_top(tiles) if number == 1 else ()

    def clauses(self) -> Iterable[str]:
        if self.always_dealt:
            yield f"In the first round, whoever holds {self.always_dealt} opens with it."
        else:
            yield f"In the first round, {_HIGHEST}"
        if self.rotate:
            yield "After that the lead moves on one seat each round, and opens with any tile."
        else:
            yield (
                "After that the last winner opens with any tile, or the same opener after a tie. In a blocked"
                f" round the winner is the partner with the lighter hand {OURS}."
            )


class LotThenWhoWentOut(Opening):
    def starter(self, last: Result | None) -> int | None:
        return None if last is None or last.blocked else last.won_by

    def clauses(self) -> Iterable[str]:
        yield (
            "A lot picks who opens the first round, with any tile. Later the player who went out opens, and"
            " after a blocked round there is a new lot."
        )


class _CountDown(Opening):
    """Each round has its own double, from the top of the set down to 0-0."""

    def __init__(self, top: int) -> None:
        self.top = top

    def double(self, number: int) -> Tile:
        return Tile(self.top + 1 - number, self.top + 1 - number)

    def _sequence(self) -> str:
        return f"Each round has its own double: {self.double(1)}, then {self.double(2)}, and so on down."


class RoundsDouble(_CountDown):
    def __init__(self, top: int, wilds: bool = False) -> None:
        super().__init__(top)
        self.stand_ins = (Tile(WILD, WILD),) if wilds else ()

    def starter(self, last: Result | None) -> int | None:
        return None if last is None else last.won_by

    def calls(self, tiles: Sequence[Tile], number: int, after_tie: bool) -> tuple[Tile, ...]:
        return (self.double(number), *self.stand_ins)

    def clauses(self) -> Iterable[str]:
        yield f"A lot picks the first shuffler {OURS}. After that it is the winner of the last round."
        stand_in = " If nobody does, whoever holds *-* lays that in its place." if self.stand_ins else ""
        yield f"{self._sequence()} Whoever holds it opens with it.{stand_in}"
        yield (
            "If nobody can open, each player in turn, from the shuffler on, draws one tile and passes, until"
            " someone draws a tile that opens and lays it at once. Play goes on from the next seat."
        )


class Centre(_CountDown):
    set_out = True

    def starter(self, last: Result | None) -> int | None:
        return None if last is None else _next_seat(last)

    def clauses(self) -> Iterable[str]:
        yield f"{self._sequence()} It is set out as the centre before the shuffle."
        yield "A lot picks who starts the first round. After that the start moves on one seat each round."
