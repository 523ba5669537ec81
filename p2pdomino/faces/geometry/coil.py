"""A whole tree in the least room: its arms turn wherever that saves some, as they do on a small table.

It is a beam search from the tips inward. One move can change every turn, so growth.py keeps what it can.

Invariants:
- A shape begins at the origin and heads right. The lane behind it is clear, for the tiles that come before.
- Shapes are pushed apart until they are clear of each other, and a link spans each gap that this makes.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from math import log
from typing import NamedTuple, cast

from p2pdomino.faces.geometry.arms import Arm
from p2pdomino.faces.geometry.pieces import Floorplan, Gauge, Halves, Item, Mark, Piece

Heading = tuple[int, int]


class Span(NamedTuple):
    """A link, across the gap before this item."""

    to: Item


Part = tuple[int, int, int, int, Item | Span | None, Heading]
"""Left, top, right and bottom; what lies there; and the way that it points."""
Shape = tuple[Part, ...]
"""The first part is the one that joins what comes before."""

RIGHT, DOWN, UP, LEFT = (1, 0), (0, 1), (0, -1), (-1, 0)
_FAR = 10**6
_MOST_PUSH = 6
"""In halves."""
_LINK_COST = 150
"""The area that is worth giving up to make a link one unit shorter."""


class _Draft(NamedTuple):
    shape: Shape
    free: tuple[Heading, ...] = ()
    """The sides of its double that have no arm yet."""


class Coiler(NamedTuple):
    half: int
    space: int

    @classmethod
    def of(cls, gauge: Gauge) -> "Coiler":
        return cls(gauge.lying[1], gauge.space)

    def crosswise(self, double: Item) -> Part:
        return 0, -self.half, self.half, self.half, double, DOWN

    @lru_cache(maxsize=128)  # noqa: B019 - the coiler is a value
    def arm(self, arm: Arm) -> list[Shape]:
        arm = _to_first_double(arm)
        *tiles, last = arm.items
        if isinstance(last, Mark):
            shapes: list[Shape] = [(self._lying(self.half, last),)]
        else:
            shapes = self._fork(last, arm.forks, (RIGHT, DOWN, UP)[: 1 if len(arm.forks) == 1 else 3])
        for tile in reversed(tiles):
            drafts = (_Draft(longer) for shape in shapes for longer in self._after(tile, shape))
            shapes = [draft.shape for draft in _best(drafts)]
        return shapes

    @lru_cache(maxsize=2)  # noqa: B019
    def tree(self, tree: Arm) -> list[Shape]:
        """Of several proportions, each also on its side. There are none for more than four arms."""
        shapes = self._fork(tree.items[0], tree.forks, (RIGHT, LEFT, DOWN, UP))
        return [*shapes, *(placed(shape, DOWN, 1, 0, 0) for shape in shapes)]

    def _fork(self, double: Item, arms: Sequence[Arm], sides: tuple[Heading, ...]) -> list[Shape]:
        behind = () if LEFT in sides else (self._lane(LEFT),)
        drafts = [_Draft((self.crosswise(double),), sides)]
        for count, arm in enumerate(arms, 1):
            grown = []
            for draft, shape, flip in product(drafts, self.arm(arm), (1, -1)):
                for side in draft.free:
                    free = tuple(each for each in draft.free if each != side)
                    # A way out is kept for each arm that is still to come.
                    lanes = *behind, *map(self._lane, free[::-1][: len(arms) - count])
                    if joined := self.joined(draft.shape, self._joint(side), shape, side, flip, lanes):
                        grown.append(_Draft(joined, free))
            drafts = _best(grown)
        return [draft.shape for draft in drafts]

    def _after(self, tile: Item, shape: Shape) -> Iterator[Shape]:
        """`tile`, and then `shape` straight on or round a corner."""
        half, first = self.half, self._lying(2 * self.half, tile)
        yield first, *placed(shape, RIGHT, 1, 2 * half, 0)
        is_crosswise = shape[0][5][0] == 0
        for flip in () if is_crosswise else (1, -1):
            turned = placed(shape, DOWN, flip, 3 * half // 2, half // 2)
            if not self.hits((-_FAR, *first[1:]), turned[1:]):
                yield first, *turned

    def joined(
        self, fork: Shape, joint: Heading, arm: Shape, side: Heading, flip: int, lanes: Shape = ()
    ) -> Shape | None:
        """`arm` at the first part of `fork`, as near as it can lie."""
        (before, *others), (x, y), head = fork, joint, cast(Item, arm[0][4])
        for push in range(0, _MOST_PUSH * self.half, self.half):
            link = placed(((0, 0, push, 0, Span(head), RIGHT),), side, 1, x, y) if push else ()
            if link and self.hits(link[0], others):
                break
            moved = placed(arm, side, flip, x + side[0] * push, y + side[1] * push)
            few, many = sorted((moved, (*lanes, *others)), key=len)
            if not (self.hits(before, moved[1:]) or any(self.hits(part, many) for part in few)):
                return *fork, *moved, *link
        return None

    def _lying(self, length: int, what: Item | None) -> Part:
        return 0, -self.half // 2, length, self.half // 2, what, RIGHT

    def _joint(self, side: Heading) -> tuple[int, int]:
        return (1 + side[0]) * self.half // 2, side[1] * self.half

    def _lane(self, side: Heading) -> Part:
        return placed((self._lying(_FAR, None),), side, 1, *self._joint(side))[0]

    def hits(self, part: Part, others: Sequence[Part]) -> bool:
        left, top = part[0] - self.space, part[1] - self.space
        right, bottom = part[2] + self.space, part[3] + self.space
        for other in others:
            if other[0] < right and left < other[2] and other[1] < bottom and top < other[3]:
                return True
        return False


def _to_first_double(arm: Arm) -> Arm:
    """The same arm, with every double a fork, since those lie crosswise."""
    for at, item in enumerate(arm.items[:-1], 1):
        if isinstance(item, Halves) and item.tile.is_double:
            return Arm(arm.items[:at], (Arm(arm.items[at:], arm.forks),))
    return arm


def placed(shape: Shape, heading: Heading, flip: int, x: int, y: int) -> Shape:
    """Mirrored if `flip` is -1, and then turned and moved."""
    (a, c), parts = heading, []
    b, d = -c * flip, a * flip
    for left, top, right, bottom, what, (u, v) in shape:
        x0, x1 = a * left + b * top + x, a * right + b * bottom + x
        y0, y1 = c * left + d * top + y, c * right + d * bottom + y
        if a + b < 0:
            x0, x1 = x1, x0
        if c + d < 0:
            y0, y1 = y1, y0
        parts.append((x0, y0, x1, y1, what, (a * u + b * v, c * u + d * v)))
    return tuple(parts)


def size_of(shape: Shape) -> tuple[int, int]:
    lefts, tops, rights, bottoms, *_ = zip(*shape, strict=True)
    return max(rights) - min(lefts), max(bottoms) - min(tops)


def _best(drafts: Iterable[_Draft]) -> list[_Draft]:
    """The smallest of each of five proportions."""
    kept: dict[int, tuple[int, _Draft]] = {}
    for draft in drafts:
        width, height = size_of(draft.shape)
        links = sum(part[2] - part[0] + part[3] - part[1] for part in draft.shape if type(part[4]) is Span)
        cost, kind = width * height + _LINK_COST * links, max(-2, min(2, round(2 * log(width / height))))
        if kind not in kept or cost < kept[kind][0]:
            kept[kind] = cost, draft
    return [draft for _, draft in kept.values()]


def plan_of(shape: Shape, gauge: Gauge) -> Floorplan:
    plan = Floorplan(gauge)
    for left, top, right, bottom, what, heading in shape:
        if not isinstance(what, Halves | Mark):
            plan.links.append(((left, top), (right, bottom)))
        elif isinstance(what, Mark):
            plan.pieces.append(Piece(left, top, right - left, bottom - top, what))
        else:
            lying = what if heading in (RIGHT, DOWN) else what.turned()
            plan.pieces.append(Piece(left, top, right - left, bottom - top, lying, standing=not heading[0]))
    return plan
