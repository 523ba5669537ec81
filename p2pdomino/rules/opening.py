"""Who opens a round, and with what."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

from p2pdomino.phrases import Phrase, sentences
from p2pdomino.phrases import rulebook as say
from p2pdomino.rules.plan import Result
from p2pdomino.rules.tiles import WILD, Tile


class Opening(ABC):
    """The part of a game that starts each round."""

    heaviest = False  # the starter must lay the heaviest tile of their hand
    set_out = False  # the round's double is on the table before the shuffle

    @abstractmethod
    def starter(self, last: Result | None) -> int | None:
        """The seat that starts the round after `last`, or None for a lot."""

    @abstractmethod
    def clauses(self) -> Iterable[Phrase]: ...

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

    def clauses(self) -> Iterable[Phrase]:
        yield say.OURS(rule=say.HEAVIEST_BY_LOT)


class HighestDouble(Opening):
    def starter(self, last: Result | None) -> int | None:
        return 0

    def calls(self, tiles: Sequence[Tile], number: int, after_tie: bool) -> tuple[Tile, ...]:
        return _from_the_top(tiles)

    def clauses(self) -> Iterable[Phrase]:
        yield sentences(say.HIGHEST_ALWAYS, say.ELSE_HEAVIEST)


class HighestThenWinner(Opening):
    def starter(self, last: Result | None) -> int | None:
        return 0 if last is None or last.won_by is None else last.won_by

    def calls(self, tiles: Sequence[Tile], number: int, after_tie: bool) -> tuple[Tile, ...]:
        return _from_the_top(tiles) if number == 1 or after_tie else ()

    def clauses(self) -> Iterable[Phrase]:
        yield sentences(say.HIGHEST_FIRST_AND_AFTER_TIE, say.ELSE_HEAVIEST)
        yield say.WINNER_OTHERWISE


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

    def clauses(self) -> Iterable[Phrase]:
        if self.always_dealt:
            yield say.HOLDER_FIRST(tile=self.always_dealt)
        else:
            yield sentences(say.HIGHEST_FIRST, say.ELSE_HEAVIEST)
        yield say.LEAD_ROTATES if self.rotate else say.OURS(rule=say.WINNER_LEADS)


class LotThenWhoWentOut(Opening):
    def starter(self, last: Result | None) -> int | None:
        return None if last is None or last.blocked else last.won_by

    def clauses(self) -> Iterable[Phrase]:
        yield say.LOT_THEN_WHO_WENT_OUT


class _CountDown(Opening):
    """Each round has its own double, from the top of the set down to 0-0."""

    def __init__(self, top: int) -> None:
        self.top = top

    def double(self, number: int) -> Tile:
        return Tile(self.top + 1 - number, self.top + 1 - number)

    def _sequence(self) -> Phrase:
        return say.COUNT_DOWN(first=self.double(1), second=self.double(2))


class RoundsDouble(_CountDown):
    def __init__(self, top: int, wilds: bool = False) -> None:
        super().__init__(top)
        self.stand_ins = (Tile(WILD, WILD),) if wilds else ()

    def starter(self, last: Result | None) -> int | None:
        return None if last is None else last.won_by

    def calls(self, tiles: Sequence[Tile], number: int, after_tie: bool) -> tuple[Tile, ...]:
        return (self.double(number), *self.stand_ins)

    def clauses(self) -> Iterable[Phrase]:
        yield say.OURS(rule=say.SHUFFLER)
        yield sentences(self._sequence(), say.HOLDER_OPENS, say.WILD_STANDS_IN if self.stand_ins else None)
        yield say.SEARCH


class Centre(_CountDown):
    set_out = True

    def starter(self, last: Result | None) -> int | None:
        return None if last is None else _next_seat(last)

    def clauses(self) -> Iterable[Phrase]:
        yield sentences(self._sequence(), say.CENTRE)
        yield say.START_ROTATES
