"""The line with two ends, `L` and `R`."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from p2pdomino.phrases import Phrase, sentences
from p2pdomino.phrases import rulebook as say
from p2pdomino.rules.ends import MATCHING, End, Fit, ends_named
from p2pdomino.rules.layouts.base import DEAD, NEXT, Layout
from p2pdomino.rules.layouts.pictures import Laid, Line, laid_tiles
from p2pdomino.rules.moves import Move, Played
from p2pdomino.rules.tiles import Tile


class TwoEnds(NamedTuple):
    fit: Fit = MATCHING
    minds_doubles: bool = False  # a double on an end makes it unlike another that shows the same

    def start(self, players: int, seat: int, double: Tile | None) -> Layout:
        return LineLayout(_pair(self, ()))

    def end_names(self, players: int) -> tuple[str, ...]:
        return ("L", "R")

    def clauses(self) -> Iterable[Phrase]:
        ordinary = None if self.minds_doubles else say.ORDINARY_DOUBLES
        yield sentences(say.TWO_ENDS, *self.fit.clauses(), ordinary)


class _Tip(NamedTuple):
    shows: int
    double: bool


class _Pair:
    """Both ends at one moment. There are few pairs, so each is made once and remembers where a move leads."""

    __slots__ = ("after", "ends", "fits", "offered", "shape", "tips")

    def __init__(self, shape: TwoEnds, tips: tuple[_Tip, ...]) -> None:
        self.shape, self.tips = shape, tips
        self.ends = tuple(
            ends_named(name, shape.fit)[tip.shows] for name, tip in zip("LR", tips, strict=False)
        )
        self.offered = self.ends[: len(set(tips))]
        self.fits = self.ends[0].fits | self.ends[1].fits if tips else 0
        self.after: dict[Move, _Pair] = {}

    def then(self, move: Move) -> "_Pair":
        tip = _Tip(move.outward, self.shape.minds_doubles and move.touching == move.outward)
        if move.end is None:
            tips = (tip._replace(shows=move.touching), tip)
        else:
            tips = (tip, self.tips[1]) if move.end == "L" else (self.tips[0], tip)
        self.after[move] = pair = _pair(self.shape, tips)
        return pair

    def __reduce__(self) -> tuple[object, ...]:
        return _pair, (self.shape, self.tips)


@cache
def _pair(shape: TwoEnds, tips: tuple[_Tip, ...], /) -> _Pair:
    return _Pair(shape, tips)


class LineLayout(Layout):
    def __init__(self, pair: _Pair) -> None:
        super().__init__()
        self._pair = pair

    @property
    def doubles(self) -> int:
        return sum(tip.double for tip in self._pair.tips)

    def lay(self, move: Move, seat: int, unplayed: int) -> int:
        try:
            self._pair = pair = self._pair.after[move]
        except KeyError:
            self._pair = pair = self._pair.then(move)
        self.ends = pair.ends
        self.offered = pair.offered
        return NEXT if unplayed & pair.fits else DEAD

    def effect(self, end: End) -> _Tip:
        return self._pair.tips[end.name == "R"]

    def picture(self, history: Sequence[Played]) -> Line:
        return line_of(history)


def line_of(history: Sequence[Played]) -> Line:
    tiles = laid_tiles(history)
    left = [Laid(laid.tile, laid.second, laid.first, laid.seat) for end, laid in tiles if end == "L"]
    right = [laid for end, laid in tiles if end in (None, "R")]
    return Line((*reversed(left), *right), newest=tiles[-1][1].tile if tiles else None)
