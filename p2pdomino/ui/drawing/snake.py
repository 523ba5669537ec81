"""A line of tiles that turns at the window's edge. Doubles lie crosswise; both ends stay in view."""

from collections.abc import Iterator, Sequence

from p2pdomino.ui.drawing.pieces import Label, Piece, Plan, Shown, label_at, tile_at
from p2pdomino.ui.drawing.tiles import Size, Sizes


def snakes(tiles: Sequence[Shown], left: Label, right: Label, sizes: Sizes, width: int) -> Iterator[Plan]:
    """Ways to lay the line, best first: smaller tiles, and then with more and more of the middle left out."""
    for size in (sizes.pips, sizes.wide, sizes.narrow):
        yield Plan(_snake([left, *tiles, right], size, width))
    for size in (sizes.narrow, sizes.chip):
        for kept in range(len(tiles) // 2 - 1, 0, -1):
            gap = Label(f" … {len(tiles) - 2 * kept} more … ", "dim")
            yield Plan(_snake([left, *tiles[:kept], gap, *tiles[-kept:], right], size, width))
    yield Plan(_snake([left, *tiles, right], sizes.chip, width))


def _snake(run: Sequence[Shown | Label], size: Size, width: int) -> Iterator[Piece]:
    """`x` is the edge that the run has reached, and `y` the middle row of its present stretch."""
    corner_width, pitch = size.box(standing=True)
    half_height = size.box()[1] // 2
    x, y, rightward, below_corner = 0, 0, True, False
    for index, item in enumerate(run):
        if isinstance(item, Label):
            closer = half_height if below_corner and index == len(run) - 1 else 0
            yield label_at(x if rightward else x - len(item.text), y - closer, item)
            x += len(item.text) if rightward else -len(item.text)
            continue
        # Below a corner the line runs down, so there a crosswise double is one that lies flat.
        standing = item.double and not below_corner
        across, down = size.box(standing)
        following = run[index + 1]
        wanted = len(following.text) if isinstance(following, Label) else 0
        wanted += corner_width if index + 2 < len(run) else 0
        if across + wanted <= (width - x if rightward else x):
            tile = item if rightward else item.turned()
            yield tile_at(x if rightward else x - across, y - down // 2, tile, size, standing=standing)
            x += across if rightward else -across
            below_corner = False
        else:
            yield tile_at(x if rightward else x - corner_width, y - half_height, item, size, standing=True)
            x += corner_width if rightward else -corner_width
            y, rightward, below_corner = y + pitch, not rightward, True
