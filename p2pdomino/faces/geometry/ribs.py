"""Strands side by side, as ribs on one side of a spine or on both.

Invariants:
- The ribs keep their order through a round, so an end is found where it was.
- Every end is there, with the tile that it belongs to.
"""

from collections.abc import Sequence
from typing import NamedTuple

from p2pdomino.faces.geometry.pieces import Floorplan, Gauge, Halves, Item, Mark, Strand, piece_at, run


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

    def plan(self, width: int, most_rows: int) -> Floorplan:
        """A long strand goes on in further rows. A longer one shows its last tiles, and counts the rest."""
        return self._plan(
            [self._rows(each.items, self._reach(width), most_rows) for each in self.strands], width
        )

    def _rows(self, items: Sequence[Item], reach: int, most: int) -> list[list[Item]]:
        (*tiles, end), tile = items, self.gauge.lying[0]
        across, beside_count = max(1, (reach - tile // 2) // tile), max(1, (reach - tile) // tile)
        first: list[Item] = tiles[:across]
        rest = tiles[across:]
        if len(tiles) > across * most:
            hidden = len(tiles) - across * (most - 1) - beside_count
            first = [Mark("gap", number=hidden), *tiles[hidden : hidden + beside_count]]
            rest = tiles[hidden + beside_count :]
        rows = [first, *(rest[at : at + across] for at in range(0, len(rest), across))]
        rows[-1].append(end)
        return rows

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

    def _plan(self, ribs: Sequence[Sequence[Sequence[Item]]], width: int) -> Floorplan:
        gauge, start, pitch = self.gauge, self._start, self.pitch
        plan, below, lowest = Floorplan(gauge), [0] * self.sides, 0
        for index, (strand, rows) in enumerate(zip(self.strands, ribs, strict=True)):
            side = index % self.sides
            top = y = below[side]
            rib = Floorplan(gauge, links=[((0, top), (self._inner, top))])
            if strand.owner:
                rib.pieces.append(piece_at(self._inner, top, strand.owner, gauge))
            for row in rows:
                if y > top:
                    # The way back from the end of the row above.
                    right, between, left = rib.pieces[-1].right, y - pitch // 2, start - gauge.space // 2
                    turn = right + gauge.space // 2
                    back = (turn, y - pitch), (turn, between), (left, between), (left, y), (start, y)
                    rib.links.append(((right, y - pitch), *back))
                rib.pieces += run(row, start, y, gauge, False)
                y += pitch
            below[side], lowest = y, max(lowest, top)
            plan += rib.mirrored() if side < self.sides - 1 else rib
        plan.links.append(((0, 0), (0, lowest)))
        if self.hub:
            plan.pieces.append(piece_at(-gauge.standing[0] // 2, lowest // 2, self.hub, gauge, standing=True))
        # The ribs keep their place as the strands grow.
        plan.left = -width // 2 if self.sides == 2 else gauge.space - self._inner
        plan.width = width
        return plan
