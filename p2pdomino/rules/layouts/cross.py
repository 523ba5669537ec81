"""The line whose ends are counted, and whose first double may grow two more arms, `U` and `D`.

Invariants:
- `worth` goes with `ends`: what each adds to the count. An arm that is not yet started is worth 0.
- A lone double is worth both its halves at either end, since either may be the one that stays uncovered.
  Only the count of a lone tile is therefore not the sum of `worth`.
- `sides` names the uncovered sides of the four-way double. `U` and `D` open when the last is covered.
"""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from p2pdomino.phrases import Phrase
from p2pdomino.phrases import rulebook as say
from p2pdomino.rules.ends import End, ends_named
from p2pdomino.rules.layouts.base import DEAD, NEXT, Layout, laid_tiles
from p2pdomino.rules.layouts.line import Line, LineLayout
from p2pdomino.rules.moves import Move, Played
from p2pdomino.rules.plan import Plan

_ARM_OF = {"L": 0, "R": 1, "U": 2, "D": 3}
_ENDS = [ends_named(name, True) for name in _ARM_OF]


class CountedEnds(NamedTuple):
    four_way: bool

    def start(self, plan: Plan, seat: int) -> Layout:
        return CrossLayout(self.four_way)

    def clauses(self) -> Iterable[Phrase]:
        yield say.LAY_ONE
        yield say.FIRST_IS_FOUR_WAY if self.four_way else say.MUGGINS
        yield say.COUNT_THE_ENDS


class CrossLayout(LineLayout):
    def __init__(self, four_way: bool) -> None:
        super().__init__()
        self.wants_hub = four_way
        self.hub: int | None = None  # the number on the four-way double
        self.sides = ""
        self.worth: tuple[int, ...] = ()

    def lay(self, move: Move, seat: int, unplayed: int) -> int:
        touching, outward, name = move.touching, move.outward, move.end
        worth = 2 * outward if touching == outward else outward
        if name is None:
            self.ends = (_ENDS[0][touching], _ENDS[1][outward])
            self.worth = (worth, worth) if touching == outward else (touching, outward)
            count = touching + outward
        else:
            arm = _ARM_OF[name]
            ends, worths = list(self.ends), list(self.worth)
            ends[arm], worths[arm] = _ENDS[arm][outward], worth
            if name in self.sides:
                self.sides = self.sides.replace(name, "")
                if not self.sides:
                    ends += _ENDS[2][touching], _ENDS[3][touching]
                    worths += 0, 0
            self.ends, self.worth = tuple(ends), tuple(worths)
            count = sum(worths)
        if touching == outward and self.wants_hub:
            self.wants_hub, self.hub, self.sides = False, outward, name or "LR"
        self.points = 0 if count % 5 else count

        offered: dict[Hashable, End] = {}
        fits = 0
        for end in self.ends:
            offered.setdefault(self.effect(end), end)
            fits |= unplayed & end.fits
        self.offered = tuple(offered.values())
        return NEXT if fits else DEAD

    def effect(self, end: End) -> Hashable:
        return end.shows, self.worth[_ARM_OF[end.name]], end.name in self.sides

    def picture(self, history: Sequence[Played]) -> Line:
        line, tiles = super().picture(history), laid_tiles(history)
        up, down = (tuple(laid for end, laid in tiles if end == name) for name in "UD")
        if len(tiles) == 1:
            count: tuple[int, ...] = (line.tiles[0].first, line.tiles[0].second)
        else:
            started = (True, True, bool(up), bool(down))
            count = tuple(worth for worth, counts in zip(self.worth, started, strict=False) if counts)
        hubs = (place for place, laid in enumerate(line.tiles) if laid.first == laid.second == self.hub)
        return replace(line, four_way=next(hubs, None), up=up, down=down, count=count)
