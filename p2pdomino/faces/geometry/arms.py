"""Laying out arms that fork at doubles.

Invariants:
- An arm runs straight, away from the centre. At a fork one arm goes on, and the others leave by the double's
  tips and turn to run beside it. Only the two main arms ever fold back, one below all else and one above.
- Each arm is laid out alone and then moved as a whole, just far enough to be clear. So nothing ever overlaps
  or crosses, and a link spans each gap that this makes.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from p2pdomino.faces.geometry.pieces import Floorplan, Gauge, Halves, Item, Link, Mark, Piece, piece_at, run

# A move changes one arm, so the others are laid out already.
_REMEMBERED = 256


class Arm(NamedTuple):
    """Tiles from the centre outward. They end in a mark, or in the double that the `forks` leave.

    The first fork goes straight on.
    """

    items: tuple[Item, ...]
    forks: tuple["Arm", ...] = ()

    @property
    def lanes(self) -> int:
        on, *aside = [fork.lanes for fork in self.forks] or [1]
        return max(on, 1 + sum(aside))

    @property
    def length(self) -> int:
        return len(self.items) + (self.forks[0].length if self.forks else 0)

    def cut(self, most: int) -> "tuple[Arm, Halves, Arm] | None":
        """At most `most` tiles, a tile that can turn a corner, and the rest."""
        if self.forks and (further := self.forks[0].cut(most - len(self.items))):
            return Arm(self.items, (further[0], *self.forks[1:])), further[1], further[2]
        for at in range(min(most, len(self.items) - 2), 0, -1):
            corner = self.items[at]
            if isinstance(corner, Halves) and not corner.tile.is_double:
                return Arm(self.items[:at]), corner, Arm(self.items[at + 1 :], self.forks)
        return None

    @property
    def last(self) -> Item:
        return self.forks[0].last if self.forks else self.items[-1]


def spreads(
    centre: Halves, arms: Sequence[Arm], gauge: Gauge, width: int, height: int
) -> Iterator[Floorplan]:
    """From the most like a real table to the lowest, and each of those folded if it is too wide."""
    across = width // gauge.lying[0] - 3
    right, left = (*(arm.length for arm in arms), 0, 0)[:2]
    reach = (max(across - left, across // 2), max(across - right, across // 2))
    styles = [(False, False)] if gauge.flat else [(True, True), (False, True), (False, False)]
    for upright, crosswise in styles:
        spreader = _Spreader(gauge, upright, crosswise)
        yield (plan := spreader.around(centre, arms))
        if plan.width > width and plan.height + gauge.lying[1] <= height:
            for less in (0, 2, 5, 9):
                yield (plan := spreader.folded(centre, arms, [most - less for most in reach]))
                if plan.height > height:
                    break


class _Spreader(NamedTuple):
    gauge: Gauge
    upright: bool
    """An arm leaves a double's tip with a standing tile."""
    crosswise: bool
    """Doubles stand across their arm."""

    def around(self, centre: Halves, arms: Sequence[Arm]) -> Floorplan:
        """The arms go right, left, up, down, and then up and down once more."""
        hub = piece_at(0, 0, centre, self.gauge, standing=True)
        plan = Floorplan(self.gauge, [hub])
        ways = ((-1, True), (1, False), (-1, False), (1, True))
        for index, (arm, (way, leftward)) in enumerate(zip(arms[2:], ways, strict=False)):
            side = self._aside(hub, arm, way, shared=index % 2 + 4 < len(arms))
            plan += side.mirrored().moved(hub.width, 0) if leftward else side
        for arm in arms[:2]:
            # Mirrored twice, it is the right way round again.
            plan = self._onward(plan, hub, arm).mirrored().moved(hub.width, 0)
        return plan.mirrored().moved(hub.width, 0) if len(arms) == 1 else plan

    def folded(self, centre: Halves, arms: Sequence[Arm], reach: Sequence[int]) -> Floorplan:
        """The right and the left arm turn back after as many tiles as their `reach`."""
        cuts = [
            arm.cut(most) if arm.length > most + 2 else None for arm, most in zip(arms, reach, strict=False)
        ]
        heads = [cut[0] if cut else arm for arm, cut in zip(arms, cuts, strict=False)]
        plan = self.around(centre, [*heads, *arms[2:]])
        for cut, way in zip(cuts, (1, -1), strict=False):
            if cut and way > 0:
                plan = self._turn(plan, *cut, way)
            elif cut:
                plan = self._turn(plan.mirrored(), *cut, way).mirrored()
        return plan

    def _turn(self, plan: Floorplan, head: Arm, tile: Halves, tail: Arm, way: int) -> Floorplan:
        """`plan`, with a corner at its right edge and the `tail` running back below it, or above."""
        gauge, space = self.gauge, self.gauge.space
        last = next(piece for piece in plan.pieces if piece.what[0] is head.last[0])
        edge = max(piece.right if piece == last else piece.right + space for piece in plan.pieces)
        corner = piece_at(edge, 0, tile if way > 0 or gauge.flat else tile.turned(), gauge, standing=True)
        corner = corner.at(corner.x, self._flush(corner, way))
        back = self._lay(tail).mirrored().moved(corner.right, 0)
        gaps = (
            (near.bottom - far.y if way > 0 else far.bottom - near.y)
            + (gauge.margin if near == corner else space)
            for far in back.pieces
            for near in (*plan.pieces, corner)
            if near.x < far.right + space and far.x < near.right + space
        )
        y, x = way * max(gaps), corner.right - gauge.lying[0] // 4 - 1
        links = [((last.right - 1, 0), (x, 0)), ((x, 0), (x, y))]
        return plan + Floorplan(gauge, [corner], links) + back.moved(0, y)

    def _flush(self, standing: Piece, way: int) -> int:
        """The top of a standing tile that has one half in the lane y = 0, and the other below it or above."""
        lying = self.gauge.lying[1]
        return -(lying // 2) if way > 0 else lying - lying // 2 - standing.height

    @lru_cache(maxsize=_REMEMBERED)  # noqa: B019 - the spreader is a value
    def _lay(self, arm: Arm) -> Floorplan:
        """Rightward from x = 0, along y = 0."""
        plan = Floorplan(self.gauge, run(arm.items, 0, 0, self.gauge, self.crosswise))
        if not arm.forks:
            return plan
        double = plan.pieces[-1]
        on, *aside = arm.forks
        for fork, way in zip(aside, (-1, 1), strict=False):
            plan += self._aside(double, fork, way)
        return self._onward(plan, double, on)

    @lru_cache(maxsize=_REMEMBERED)  # noqa: B019
    def _aside(self, double: Piece, arm: Arm, way: int, shared: bool = False) -> Floorplan:
        """An arm above a double if `way` is -1, or below it. A `shared` tip has another arm going left."""
        gauge, first = self.gauge, arm.items[0]
        tip, x = double.y if way < 0 else double.bottom, double.x + double.width // 2
        stands = self.upright and not shared and len(arm.items) > 1
        if stands and isinstance(first, Halves) and not first.tile.is_double:
            stem = piece_at(double.x, 0, first.turned() if way < 0 else first, gauge, standing=True)
            stem = stem.at(stem.x, self._flush(stem, -way))
            plan = Floorplan(gauge, [stem]) + self._lay(Arm(arm.items[1:], arm.forks)).moved(stem.right, 0)
        else:
            plan = self._lay(arm)
            beside = shared or (len(arm.items) == 1 and bool(arm.forks))
            lone = len(plan.pieces) == 1 and isinstance(first, Mark) and plan.width < double.width
            start = double.right if beside else x - plan.width // 2 if lone else double.x
            plan = plan.moved(start, 0)
        # Clear of the double's tip, and of the arm that goes on from its side.
        lane = piece_at(0, 0, double.what, gauge)
        edge = lane.y - gauge.margin if way < 0 else lane.bottom + gauge.margin
        if way < 0:
            y = min((min(tip, edge) if p.x < double.right else edge) - p.bottom for p in plan.pieces)
        else:
            y = max((max(tip, edge) if p.x < double.right else edge) - p.y for p in plan.pieces)
        link = ((x, 0), (x, y), (max(x, plan.pieces[0].x), y))
        return plan.moved(0, y) + Floorplan(gauge, (), [link])

    def _onward(self, plan: Floorplan, double: Piece, arm: Arm) -> Floorplan:
        """`plan`, with an arm that goes on from the right of a double."""
        on, space = self._lay(arm), self.gauge.space
        in_the_way = [piece for piece in plan.pieces if piece.right > double.x and piece != double]
        clearances = (
            near.right + space - far.x
            for near in in_the_way
            for far in on.pieces
            if far.y < near.y + near.height and near.y < far.y + far.height
        )
        x = max(clearances, default=0)
        # Nor may a link of its own pass through what is there.
        for link in on.links:
            top, bottom = sorted((link[0][1], link[1][1]))
            crossed = (near.right + space for near in in_the_way if near.y <= bottom and top < near.bottom)
            x = max(x, max(crossed, default=0) - link[0][0])
        x = max(x, double.right)
        return plan + on.moved(x, 0) + Floorplan(self.gauge, (), [((double.right - 1, 0), (x, 0))])


def outline(trunk: Arm, gauge: Gauge, width: int) -> Floorplan:
    """Each arm on rows of its own, indented under the double that it leaves."""
    pieces: list[Piece] = []
    links: list[Link] = []
    indent, pitch = 3 * gauge.space, gauge.lying[1]

    def lay(arm: Arm, left: int, y: int) -> int:
        x = left
        for item in arm.items:
            if x > left + indent and x + gauge.box(item)[0] > width:
                x, y = left + indent, y + pitch
            pieces.append(piece_at(x, y, item, gauge))
            x = pieces[-1].right
        stem = left + gauge.space, y
        for fork in arm.forks:
            links.append((stem, (stem[0], y + pitch), (left + indent, y + pitch)))
            y = lay(fork, left + indent, y + pitch)
        return y

    lay(trunk, 0, 0)
    return Floorplan(gauge, pieces, links)
