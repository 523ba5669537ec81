"""The line whose ends are counted, and whose first double may grow two more arms, `U` and `D`.

Invariants:
- `worth` goes with `ends`: what each adds to the count. An arm that is not yet started is worth 0.
- A lone double is worth both its halves at either end, since either may be the one that stays uncovered.
  `count` is `worth` without the arms not yet started, except that a lone tile counts its two halves.
- `sides` names the uncovered sides of the four-way double. `U` and `D` open when the last is covered.
"""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from p2pdomino.phrases import Phrase, sentences
from p2pdomino.phrases import rulebook as say
from p2pdomino.rules.ends import MATCHING, End, Fit, ends_named
from p2pdomino.rules.layouts.base import DEAD, NEXT, Layout
from p2pdomino.rules.layouts.line import line_of
from p2pdomino.rules.layouts.pictures import Line, laid_tiles
from p2pdomino.rules.moves import Move, Played
from p2pdomino.rules.tiles import Tile

_ARM_OF = {"L": 0, "R": 1, "U": 2, "D": 3}


class CountedEnds(NamedTuple):
    four_way: bool
    fit: Fit = MATCHING
    note: Phrase | None = None  # what the line is called without a four-way double

    def start(self, players: int, seat: int, double: Tile | None) -> Layout:
        return CrossLayout(self.four_way, self.fit)

    def end_names(self, players: int) -> tuple[str, ...]:
        return tuple(_ARM_OF)[: 4 if self.four_way else 2]

    def clauses(self) -> Iterable[Phrase]:
        yield sentences(*self.fit.clauses())
        yield say.FIRST_IS_FOUR_WAY if self.four_way else self.note or say.TWO_ENDS


class CrossLayout(Layout):
    def __init__(self, four_way: bool, fit: Fit) -> None:
        super().__init__()
        self.fit = fit
        self.wants_hub = four_way
        self.hub: int | None = None  # the number on the four-way double
        self.sides = ""
        self.worth: tuple[int, ...] = ()
        self.count = ()
        self.unstarted = ""  # the open arms that have no tile yet

    def lay(self, move: Move, seat: int, unplayed: int) -> int:
        touching, outward, name, fit = move.touching, move.outward, move.end, self.fit
        worth = 2 * outward if touching == outward else outward
        if name is None:
            self.ends = (ends_named("L", fit)[touching], ends_named("R", fit)[outward])
            self.worth = (worth, worth) if touching == outward else (touching, outward)
            self.count = (touching, outward)
        else:
            arm = _ARM_OF[name]
            ends, worths = list(self.ends), list(self.worth)
            ends[arm], worths[arm] = ends_named(name, fit)[outward], worth
            if name in self.sides:
                self.sides = self.sides.replace(name, "")
                if not self.sides:
                    ends += ends_named("U", fit)[touching], ends_named("D", fit)[touching]
                    worths += 0, 0
                    self.unstarted = "UD"
            self.ends = tuple(ends)
            self.count = self.worth = tuple(worths)
            if self.unstarted:
                self.unstarted = unstarted = self.unstarted.replace(name, "")
                self.count = self.count[: 3 - ("U" in unstarted)] + self.count[3 + ("D" in unstarted) :]
        if touching == outward and self.wants_hub:
            self.wants_hub, self.hub, self.sides = False, outward, name or "LR"

        offered: dict[Hashable, End] = {}
        fits, sides = 0, self.sides
        for end, worth in zip(self.ends, self.worth):  # noqa: B905 - a keyword costs as much as the loop
            offered.setdefault(_effect(end, worth, sides), end)
            fits |= end.fits
        self.offered = tuple(offered.values())
        return NEXT if unplayed & fits else DEAD

    def effect(self, end: End) -> Hashable:
        return _effect(end, self.worth[_ARM_OF[end.name]], self.sides)

    def picture(self, history: Sequence[Played]) -> Line:
        line, tiles = line_of(history), laid_tiles(history)
        up, down = (tuple(laid for end, laid in tiles if end == name) for name in "UD")
        hubs = (place for place, laid in enumerate(line.tiles) if laid.first == laid.second == self.hub)
        return replace(line, four_way=next(hubs, None), up=up, down=down, count=self.count)


def _effect(end: End, worth: int, sides: str) -> Hashable:
    return end.shows, worth, end.name in sides
