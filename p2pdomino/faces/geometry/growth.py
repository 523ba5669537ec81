"""A tree that grows as on a real table: each tile stays where it was laid, for as long as there is room.

When a new tile has none, the few before it are laid again, then more of them, and at last the whole tree is
coiled afresh.
"""

from collections.abc import Hashable, Iterator
from itertools import product

from p2pdomino.faces.geometry import coil
from p2pdomino.faces.geometry.arms import Arm
from p2pdomino.faces.geometry.coil import DOWN, LEFT, RIGHT, UP, Coiler, Part, Shape, Span
from p2pdomino.faces.geometry.pieces import Floorplan, Gauge, Halves, Item, Mark

Path = tuple[Hashable, ...]
"""From the centre to an item. A tile that lies elsewhere in the next round has another path."""
Stub = tuple[Path, Arm]
"""The path of an item, and an arm that leaves it and has no place yet."""

_RETREATS = 0, 1, 4
"""How many tiles are taken up, at each try."""
_MOST_NEW = 12
_AMPLE = 1.7
"""An arm runs straight on until the scale would fall below this."""
_HEMMED_IN = 0.15
"""The scale that is worth giving up for an end with room ahead of it."""
_LEEWAY = 0.96
"""A room shrinks a little whenever a sentence takes another line, and that moves no tile."""
_OTHER_ROOM = 1.25
"""A side that changes by this factor makes it another room."""


class Growth:
    """Remembers one screen's last plan. A room is measured at the least scale that can be read."""

    def __init__(self, gauge: Gauge) -> None:
        self._gauge, self._coiler = gauge, Coiler.of(gauge)
        self._parts: dict[Path, list[Part]] = {}
        """An item's own, and then its link, if it has one."""
        self._room = self._first_room = 1.0, 1.0
        self._outgrown: set[Path] = set()
        """The tiles of a tree that did not fit. One that has them all is not tried."""

    def plan(self, tree: Arm, width: float, height: float) -> Floorplan | None:
        """None if the tree cannot be read in this room."""
        self._room, (centre,) = (width, height), tree.items
        changes = (max(now / was, was / now) for now, was in zip(self._room, self._first_room, strict=True))
        if max(changes) > _OTHER_ROOM or (_key(centre),) not in self._parts:
            double = coil.placed(
                (self._coiler.crosswise(centre),), RIGHT if width > height else DOWN, 1, 0, 0
            )
            self._parts, self._first_room, self._outgrown = {(_key(centre),): [*double]}, self._room, set()
        tiles = {path for path, item in _paths(tree) if isinstance(item, Halves)}
        if self._outgrown and self._outgrown <= tiles:
            return None
        shape = next((each for each, least in self._tries(tree) if each and self._scale(each) >= least), None)
        self._outgrown = set() if shape else tiles
        if not shape:
            return None
        found: dict[Hashable, list[Part]] = {}
        for part in sorted(shape, key=lambda part: type(part[4]) is Span):
            found.setdefault(_key(part[4]), []).append(part)
        self._parts = {path: found[path[-1]] for path, _ in _paths(tree)}
        return coil.plan_of(shape, self._gauge)

    def _tries(self, tree: Arm) -> Iterator[tuple[Shape | None, float]]:
        """Each with the least scale at which it will do."""
        _, new = self._kept(tree, set())
        # A tree that is seen for the first time is coiled, which takes more into account.
        is_known = sum(1 for _, arm in new for _ in _paths(arm)) <= _MOST_NEW
        for retreat in (_RETREATS if new else _RETREATS[:1]) if is_known else ():
            loose = {path[: max(2, len(path) + 1 - retreat)] for path, _ in new if retreat and len(path) > 1}
            yield self._completed(*self._kept(tree, loose)), 1 if new else _LEEWAY
        yield max(self._coiler.tree(tree), key=self._scale, default=None), 1

    def _kept(self, tree: Arm, loose: set[Path]) -> tuple[Shape, list[Stub]]:
        parts, stubs = list[Part](), list[Stub]()

        def follow(path: Path, arm: Arm) -> None:
            for at, item in enumerate(arm.items):
                if (here := (*path, _key(item))) in loose or here not in self._parts:
                    stubs.append((path, Arm(arm.items[at:], arm.forks)))
                    return
                path, (own, *link) = here, self._parts[here]
                parts.extend(((*own[:4], item, own[5]), *link))
            for fork in arm.forks:
                follow(path, fork)

        follow((), tree)
        return tuple(parts), stubs

    def _completed(self, shape: Shape, stubs: list[Stub]) -> Shape | None:
        for path, arm in stubs:
            before = next(part for part in shape if isinstance(part[4], Halves) and part[4].tile is path[-1])
            ways = list(self._ways((before, *(part for part in shape if part is not before)), arm))
            if not ways:
                return None
            _, shape = max(ways, key=lambda way: way[0])
        return shape

    def _ways(self, laid: Shape, arm: Arm) -> Iterator[tuple[tuple[float, ...], Shape]]:
        """`arm` at the first part of `laid`, each way with its merit."""
        coiler, (left, top, right, bottom, _, heading) = self._coiler, laid[0]
        for side, shape, flip in product((RIGHT, DOWN, LEFT, UP), coiler.arm(arm), (1, -1)):
            along = side[0] * heading[0] + side[1] * heading[1]
            if _is_double(laid[0]):
                is_straight, step = not along, (side[0] * (right - left), side[1] * (bottom - top))
            elif (is_straight := along > 0) or not (along or _is_double(shape[0])):
                step = (heading[0] + side[0]) * coiler.half, (heading[1] + side[1]) * coiler.half
            else:
                continue
            joint = (left + right + step[0]) // 2, (top + bottom + step[1]) // 2
            if whole := coiler.joined(laid, joint, shape, side, flip):
                new, scale = whole[len(laid) :], min(_AMPLE, self._scale(whole))
                links = sum(sum(coil.size_of((part,))) for part in new if type(part[4]) is Span)
                hemmed = sum(self._hemmed_in(part, whole) for part in new)
                turns = sum(part[5] != side for part in new if not _is_double(part))
                yield (scale >= 1, -links, scale - _HEMMED_IN * hemmed, is_straight, -turns), whole

    def _hemmed_in(self, part: Part, shape: Shape) -> int:
        """How many ways on are barred: ahead of an end, or from the tips of a double."""
        ways = (1, -1) if _is_double(part) else (1,) if isinstance(part[4], Mark) else ()
        reach, (x, y) = 5 * self._coiler.half // 2, part[5]
        ahead = (coil.placed((part,), RIGHT, 1, way * x * reach, way * y * reach)[0] for way in ways)
        return sum(self._coiler.hits(each, shape) for each in ahead)

    def _scale(self, shape: Shape) -> float:
        width, height = coil.size_of(shape)
        return min(self._room[0] / width, self._room[1] / height)


def _is_double(part: Part) -> bool:
    return isinstance(part[4], Halves) and part[4].tile.is_double


def _key(what: Item | Span | None) -> Hashable:
    item = what.to if isinstance(what, Span) else what
    return item.tile if isinstance(item, Halves) else item and item.end


def _paths(arm: Arm, path: Path = ()) -> Iterator[tuple[Path, Item]]:
    for item in arm.items:
        yield (path := (*path, _key(item))), item
    for fork in arm.forks:
        yield from _paths(fork, path)
