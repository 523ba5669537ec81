"""The line whose ends are counted, and whose first double may grow two more arms, `U` and `D`.

Invariants:
- `worth` goes with `ends`: what each adds to the count. An arm that is not yet started is worth 0.
- A lone double is worth both its halves at either end, since either may be the one that stays uncovered.
- `count` is `worth` without the arms not yet started, except that a lone tile counts its two halves.
- `effects` goes with `ends` too: what each shows and is worth, and whether it is an uncovered side of the
  four-way double, as one number.
- `sides` names the uncovered sides of the four-way double. `U` and `D` open when the last is covered.
"""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple, Self

from p2pdomino.i18n import Phrase, phrase, sentences
from p2pdomino.rules.ends import MATCHING, End, Fit, ends_named
from p2pdomino.rules.layouts.base import Layout
from p2pdomino.rules.layouts.line import TWO_ENDS, line_of
from p2pdomino.rules.layouts.pictures import Line, laid_tiles
from p2pdomino.rules.moves import Move, Played
from p2pdomino.rules.tiles import Tile

_ARM_OF = {"L": 0, "R": 1, "U": 2, "D": 3}
_WORTH, _SIDE = 16, 1024


class CountedEnds(NamedTuple):
    four_way: bool
    fit: Fit = MATCHING
    note: Phrase = TWO_ENDS  # what the line is called without a four-way double

    def start(self, players: int, seat: int, double: Tile | None) -> Layout:
        return CrossLayout(self.four_way, self.fit)

    def end_names(self, players: int) -> tuple[str, ...]:
        return tuple(_ARM_OF)[: 4 if self.four_way else 2]

    def clauses(self) -> Iterable[Phrase]:
        yield sentences(*self.fit.clauses())
        four_way = phrase(
            "The first double laid is four-way: once both its sides are covered, two more arms open, up and"
            " down. It counts both halves while a side is uncovered, and nothing after. Arms not yet started"
            " count nothing."
        )
        yield four_way if self.four_way else self.note


@cache
def _arms(fit: Fit, /) -> tuple[tuple[End, ...], ...]:
    return tuple(ends_named(name, fit) for name in _ARM_OF)


class CrossLayout(Layout):
    def __init__(self, four_way: bool, fit: Fit) -> None:
        super().__init__()
        self.fit = fit
        self.wants_hub = four_way
        self.hub: int | None = None  # the number on the four-way double
        self.sides = ""
        self.worth: list[int] = []
        self.effects: list[int] = []
        self.count = ()
        self.unstarted = ""  # the open arms that have no tile yet

    def lay(self, move: Move, seat: int, unplayed: int) -> Layout:
        touching, outward, name, arms = move.touching, move.outward, move.end, _arms(self.fit)
        worth = 2 * outward if touching == outward else outward
        is_hub = self.wants_hub and touching == outward
        effect = outward + _WORTH * worth + _SIDE * is_hub
        worths, effects = self.worth, self.effects
        if name is None:
            ends = [arms[0][touching], arms[1][outward]]
            worths += worth if touching == outward else touching, worth
            effects += effect if touching == outward else touching + _WORTH * touching, effect
            self.count = (touching, outward)
        else:
            arm, ends = _ARM_OF[name], [*self.ends]
            ends[arm], worths[arm], effects[arm] = arms[arm][outward], worth, effect
            if name in self.sides:
                self.sides = self.sides.replace(name, "")
                if not self.sides:
                    ends += arms[2][touching], arms[3][touching]
                    worths += 0, 0
                    effects += touching, touching
                    self.unstarted = "UD"
            self.count = count = tuple(worths)
            if self.unstarted:
                self.unstarted = unstarted = self.unstarted.replace(name, "")
                self.count = count[: 3 - ("U" in unstarted)] + count[3 + ("D" in unstarted) :]
        if is_hub:
            self.wants_hub, self.hub, self.sides = False, outward, name or "LR"

        self.ends = self.offered = tuple(ends)
        for end in self.ends:
            self.fits = end.fits
            if unplayed & end.fits:
                break
        arm = len(ends)
        while arm := arm - 1:
            if effects.index(effects[arm]) < arm:
                del ends[arm]
                self.offered = tuple(ends)
        return self

    def effect(self, end: End) -> Hashable:
        return self.effects[_ARM_OF[end.name]]

    def copy(self) -> Self:
        clone = super().copy()
        clone.worth, clone.effects = self.worth.copy(), self.effects.copy()
        return clone

    def picture(self, history: Sequence[Played]) -> Line:
        line, tiles = line_of(history), laid_tiles(history)
        up, down = (tuple(laid for end, laid in tiles if end == name) for name in "UD")
        hubs = (place for place, laid in enumerate(line.tiles) if laid.first == laid.second == self.hub)
        return replace(line, four_way=next(hubs, None), up=up, down=down, count=self.count)
