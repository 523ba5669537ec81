"""Strands side by side, as ribs on one side of a spine or on both.

Invariants:
- The ribs keep their order through a round, so an end is found where it was.
- Every end is there, with the tile that it belongs to.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from p2pdomino.faces.geometry.pieces import Floorplan, Gauge, Halves, Item, Mark, Strand, piece_at
from p2pdomino.faces.geometry.snake import snake


class Ribs(NamedTuple):
    strands: Sequence[Strand]
    hub: Halves | None
    gauge: Gauge
    sides: int

    @property
    def pitch(self) -> int:
        return self.gauge.lying[1] + self.gauge.space

    @property
    def height(self) -> int:
        """With one row to a rib."""
        return -(-len(self.strands) // self.sides) * self.pitch

    @property
    def least_width(self) -> int:
        """With a count, one tile and the end on each rib."""
        return self._width(2 * self.gauge.lying[0])

    def plan(self, width: int, height: int | None = None) -> Floorplan:
        """A long strand turns back and forth. In a given `height` each has an equal share, and one that
        outgrows it shows its last tiles, and counts the rest.
        """
        gauge, share = self.gauge, height and max(self.pitch, height * self.pitch // self.height)
        plan, below, lowest = Floorplan(gauge), [0] * self.sides, 0
        for index, (items, owner) in enumerate(self.strands):
            side = index % self.sides
            rib = _wound(items, gauge, self._reach(width), share).moved(self._start, y := below[side])
            below[side], lowest = y + (share or rib.height + gauge.space), max(lowest, y)
            rib.links.append(((0, y), (self._inner, y)))
            if owner:
                rib.pieces.append(piece_at(self._inner, y, owner, gauge))
            plan += rib.mirrored() if side < self.sides - 1 else rib
        plan.links.append(((0, 0), (0, lowest)))
        if self.hub:
            plan.pieces.append(piece_at(-gauge.standing[0] // 2, lowest // 2, self.hub, gauge, standing=True))
        # The ribs keep their place as the strands grow.
        plan.left = -width // 2 if self.sides == 2 else gauge.space - self._inner
        spare = max(0, max(below) - gauge.space - plan.height)
        plan.top, plan.width, plan.height = plan.top - spare // 2, width, plan.height + spare
        return plan

    @property
    def _inner(self) -> int:
        """From the spine to where a rib begins."""
        return self.gauge.space + (self.gauge.standing[0] // 2 if self.hub else self.gauge.space // 2)

    @property
    def _start(self) -> int:
        owner = self.strands[0].owner
        return self._inner + (self.gauge.mark(owner)[0] if owner else 0)

    def _width(self, reach: int) -> int:
        return self.sides * (self._start + reach) + (self._inner - self.gauge.space) * (2 - self.sides)

    def _reach(self, width: int) -> int:
        return (width - self._width(0)) // self.sides


@lru_cache(maxsize=256)
def _wound(items: tuple[Item, ...], gauge: Gauge, width: int, height: int | None) -> Floorplan:
    """A move changes one strand, so the others are laid out already."""
    tile, tiles = gauge.lying[0], len(items) - 1
    most = tiles if height is None else (width // tile + 1) * (height // tile + 1)
    for kept in range(min(most, tiles), -1, -1):
        gap = [Mark("gap", number=tiles - kept)] if kept < tiles else []
        plan = Floorplan(gauge, snake([*gap, *items[-1 - kept :]], gauge, width, crosswise=False))
        if height is None or plan.height + gauge.space <= height or kept <= 1:
            break
    return plan
