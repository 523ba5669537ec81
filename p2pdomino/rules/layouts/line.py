"""The line with two ends, `L` and `R`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from p2pdomino.phrases import Phrase, sentences
from p2pdomino.phrases import rulebook as say
from p2pdomino.rules.ends import ends_named
from p2pdomino.rules.layouts.base import DEAD, NEXT, Laid, Layout, laid_tiles
from p2pdomino.rules.moves import Move, Played
from p2pdomino.rules.plan import Plan
from p2pdomino.rules.tiles import Tile

_LEFT, _RIGHT = ends_named("L", True), ends_named("R", True)


@dataclass(frozen=True)
class Line:
    """A picture of a line. The last four fields are empty except in a game that counts its ends."""

    tiles: tuple[Laid, ...]  # from left to right
    newest: Tile | None
    four_way: int | None = None  # the place in `tiles` of the four-way double
    up: tuple[Laid, ...] = ()  # from the four-way double outward
    down: tuple[Laid, ...] = ()
    count: tuple[int, ...] = ()  # the terms of the sum of the ends


class TwoEnds:
    def start(self, plan: Plan, seat: int) -> Layout:
        return LineLayout()

    def clauses(self) -> Iterable[Phrase]:
        yield sentences(say.TWO_ENDS, say.LAY_ONE, say.ORDINARY_DOUBLES)


class LineLayout(Layout):
    def lay(self, move: Move, seat: int, unplayed: int) -> int:
        if move.end == "L":
            left, right = _LEFT[move.outward], self.ends[1]
        elif move.end == "R":
            left, right = self.ends[0], _RIGHT[move.outward]
        else:
            left, right = _LEFT[move.touching], _RIGHT[move.outward]
        self.ends = ends = (left, right)
        self.offered = (left,) if left.shows == right.shows else ends
        return NEXT if unplayed & left.fits or unplayed & right.fits else DEAD

    def picture(self, history: Sequence[Played]) -> Line:
        tiles = laid_tiles(history)
        left = [Laid(laid.tile, laid.second, laid.first, laid.seat) for end, laid in tiles if end == "L"]
        right = [laid for end, laid in tiles if end in (None, "R")]
        return Line((*reversed(left), *right), newest=tiles[-1][1].tile if tiles else None)
