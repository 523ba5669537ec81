"""A line of tiles that turns at the room's edge. Doubles lie crosswise; both ends stay in view."""

from collections.abc import Iterator, Sequence

from p2pdomino.faces.geometry.pieces import (
    Figure,
    Floorplan,
    Gauge,
    Halves,
    Item,
    Mark,
    Piece,
    Strand,
    piece_at,
)
from p2pdomino.rules import Line, View


class LineFigure(Figure):
    def __init__(self, view: View, line: Line) -> None:
        self._tiles = [Halves.of(laid, line.newest) for laid in line.tiles]
        self._ends = [Mark("side", end.name, end.shows) for end in view.ends]

    def strands(self) -> list[Strand]:
        middle = len(self._tiles) // 2
        sides = [tile.turned() for tile in reversed(self._tiles[:middle])], self._tiles[middle:]
        return [Strand((*tiles, end)) for tiles, end in zip(sides, self._ends, strict=False)]

    def plans(self, gauges: Sequence[Gauge], width: int, height: int) -> Iterator[Floorplan]:
        """Smaller tiles, and then with more and more of the middle left out."""
        tiles = self._tiles
        if not tiles:
            yield Floorplan(gauges[0], [piece_at(0, 0, Mark("empty"), gauges[0])])
            return
        left, right = self._ends
        for gauge in gauges:
            if not gauge.flat and len(tiles) * gauge.lying[0] * gauge.lying[1] <= width * height:
                yield Floorplan(gauge, snake([left, *tiles, right], gauge, width))
        for gauge in gauges[-2:]:
            for kept in range(len(tiles) // 2 - 1, 0, -1):
                gap = Mark("gap", number=len(tiles) - 2 * kept)
                items: list[Item] = [left, *tiles[:kept], gap, *tiles[-kept:], right]
                yield Floorplan(gauge, snake(items, gauge, width))
        yield Floorplan(gauges[-1], snake([left, *tiles, right], gauges[-1], width))


def snake(items: Sequence[Item], gauge: Gauge, width: int, crosswise: bool = True) -> Iterator[Piece]:
    """`x` is the edge that the line has reached, and `y` the middle of its present stretch."""
    corner_width, pitch = gauge.standing
    half_height = gauge.lying[1] // 2
    x, y, rightward, below_corner = 0, 0, True, False
    doubles: list[Piece] = []
    for index, item in enumerate(items):
        # Below a corner the line runs down, so there a crosswise double is one that lies flat.
        standing = crosswise and isinstance(item, Halves) and item.tile.is_double and not below_corner
        left = x if rightward else x - corner_width
        if standing and any(
            y - pitch // 2 - each.bottom < gauge.space - 1 and abs(each.x - left) <= corner_width
            for each in doubles
        ):
            # It would touch the one above.
            standing = False
        piece, turns = piece_at(0, y, item, gauge, standing), False
        if isinstance(item, Halves):
            following = items[index + 1]
            wanted = gauge.mark(following)[0] if isinstance(following, Mark) else 0
            wanted += corner_width if index + 2 < len(items) else 0
            turns = piece.width + wanted > (width - x if rightward else x)
        elif below_corner and index == len(items) - 1:
            piece = piece.at(piece.x, y - half_height)
        if turns:
            piece = Piece(0, y - half_height, corner_width, pitch, item, not gauge.flat)
        piece = piece if rightward else piece.mirrored()
        yield (piece := piece.at(piece.x + x, piece.y))
        if piece.standing and not turns:
            doubles.append(piece)
        x += piece.width if rightward else -piece.width
        if below_corner := turns:
            y, rightward = y + pitch, not rightward
