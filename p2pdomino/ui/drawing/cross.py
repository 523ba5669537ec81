"""Four arms around a four-way double. The two extra arms leave it upward and downward, then turn aside."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from p2pdomino.ui.drawing.pieces import Label, Piece, Plan, Shown, label_at, tile_at
from p2pdomino.ui.drawing.tiles import Size, Sizes


class Arm(NamedTuple):
    """Tiles from the double outward, and the label at the open end."""

    tiles: Sequence[Shown]
    end: Label


def crosses(
    double: Shown, left: Arm, right: Arm, up: Arm, down: Arm, sizes: Sizes, width: int
) -> Iterator[Plan]:
    """Ways to lay the cross, best first. Only the last few leave tiles out."""
    arms = (left, right, up, down)
    for size in (sizes.pips, sizes.wide, sizes.narrow):
        for upright in (True, False):
            yield Plan(_cross(double, arms, size, size, upright, None))
    for size, side_size in (
        (sizes.narrow, sizes.narrow),
        (sizes.narrow, sizes.chip),
        (sizes.chip, sizes.chip),
    ):
        yield Plan(_cross(double, arms, size, side_size, False, None))
        yield Plan(_cross(double, arms, size, side_size, False, (width - size.box(standing=True)[0]) // 2))


def _cross(
    double: Shown, arms: Sequence[Arm], size: Size, side_size: Size, upright: bool, room: int | None
) -> Iterator[Piece]:
    """With `upright`, each extra arm starts with a standing tile, which leaves room for its own doubles."""
    across, down = size.box(standing=True)
    yield tile_at(0, -(down // 2), double, size, standing=True)
    yield from run(arms[0], 0, 0, -1, size, room)
    yield from run(arms[1], across, 0, 1, size, room)
    half_height = side_size.box()[1] // 2
    for arm, way in ((arms[2], -1), (arms[3], 1)):
        edge = way * (down // 2 + 1)
        if not arm.tiles:
            yield label_at((across - len(arm.end.text)) // 2, edge, arm.end)
        elif upright:
            first = arm.tiles[0] if way > 0 else arm.tiles[0].turned()
            yield tile_at(0, edge if way > 0 else edge - down + 1, first, size, standing=True)
            y = edge + way * (down - 1 - half_height)
            yield from run(Arm(arm.tiles[1:], arm.end), 0 if way > 0 else across, y, -way, size, room)
        else:
            y = edge + way * half_height
            yield from run(arm, across if way > 0 else 0, y, -way, side_size, room, crosswise=False)


def run(
    arm: Arm, x: int, y: int, way: int, size: Size, room: int | None, *, crosswise: bool = True
) -> Iterator[Piece]:
    """A straight arm from the edge `x`, rightward if `way` is 1. Its oldest tiles give way to fit `room`."""
    widths = [size.box(tile.double and crosswise)[0] for tile in arm.tiles]
    hidden = 0
    gap_width = min(7, size.box()[0])
    if room is not None and sum(widths) + len(arm.end.text) > room:
        while hidden < len(widths) - 1 and sum(widths[hidden:]) + len(arm.end.text) + gap_width > room:
            hidden += 1
    gap = (
        [Label((f"{hidden} more" if gap_width >= 7 else f"…{hidden}…").center(gap_width), "dim")]
        if hidden
        else []
    )
    items: list[Shown | Label] = [*gap, *arm.tiles[hidden:], arm.end]
    for item in items:
        if isinstance(item, Label):
            piece = label_at(x, y, item)
        else:
            standing = item.double and crosswise
            tile = item if way > 0 else item.turned()
            piece = tile_at(x, y - size.box(standing)[1] // 2, tile, size, standing=standing)
        yield piece if way > 0 else piece._replace(x=x - piece.width)
        x += way * piece.width
