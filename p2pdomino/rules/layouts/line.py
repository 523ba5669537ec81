"""The line with two ends, `L` and `R`."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple, Self

from p2pdomino.i18n import Phrase, phrase, sentences
from p2pdomino.rules.ends import MATCHING, End, Fit, end_at
from p2pdomino.rules.layouts.base import Layout
from p2pdomino.rules.layouts.pictures import Laid, Line, laid_tiles
from p2pdomino.rules.moves import Move, Played
from p2pdomino.rules.tiles import Tile

TWO_ENDS = phrase("The tiles make a line with two ends.")


class TwoEnds(NamedTuple):
    fit: Fit = MATCHING
    minds_doubles: bool = False  # a double on an end makes it unlike another that shows the same

    def start(self, players: int, seat: int, double: Tile | None) -> Layout:
        return _line(self, ())

    def end_names(self, players: int) -> tuple[str, ...]:
        return ("L", "R")

    def clauses(self) -> Iterable[Phrase]:
        ordinary = None if self.minds_doubles else phrase("Doubles are ordinary tiles.")
        yield sentences(TWO_ENDS, *self.fit.clauses(), ordinary)


class _Tip(NamedTuple):
    shows: int
    double: bool


class LineLayout(Layout):
    """Both ends at one moment."""

    def __init__(self, shape: TwoEnds, tips: tuple[_Tip, ...]) -> None:
        super().__init__()
        self._shape, self._tips = shape, tips
        self.after = {}
        if tips:
            left = end_at("L", tips[0].shows, shape.fit)
            right = end_at("R", tips[1].shows, shape.fit)
            self.ends = (left, right)
            self.offered = self.ends[: len(set(tips))]
            self.fits = left.fits | right.fits

    @property
    def doubles(self) -> int:
        return sum(tip.double for tip in self._tips)

    def lay(self, move: Move, seat: int, unplayed: int) -> Layout:
        if move not in self.after:
            tip = _Tip(move.outward, self._shape.minds_doubles and move.touching == move.outward)
            if move.end is None:
                tips = (tip._replace(shows=move.touching), tip)
            else:
                tips = (tip, self._tips[1]) if move.end == "L" else (self._tips[0], tip)
            self.after[move] = _line(self._shape, tips)
        return self.after[move]

    def effect(self, end: End) -> _Tip:
        return self._tips[end.name == "R"]

    def copy(self) -> Self:
        return self

    def __reduce__(self) -> tuple[object, ...]:
        return _line, (self._shape, self._tips)

    def picture(self, history: Sequence[Played]) -> Line:
        return line_of(history)


@cache
def _line(shape: TwoEnds, tips: tuple[_Tip, ...], /) -> LineLayout:
    return LineLayout(shape, tips)


def line_of(history: Sequence[Played]) -> Line:
    tiles = laid_tiles(history)
    left = [Laid(laid.tile, laid.second, laid.first, laid.seat) for end, laid in tiles if end == "L"]
    right = [laid for end, laid in tiles if end in (None, "R")]
    return Line((*reversed(left), *right), newest=tiles[-1][1].tile if tiles else None)
