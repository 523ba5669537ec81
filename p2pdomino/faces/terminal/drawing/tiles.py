"""One tile, in any of five sizes, lying or standing. A half is given as its text: "6", "12" or "*"."""

from functools import lru_cache
from typing import Literal, NamedTuple

from p2pdomino.faces.terminal.drawing.canvas import Canvas
from p2pdomino.faces.terminal.drawing.halves import Look

Face = Literal["ivory", "picked", "newest", "idle", "shaded"]


class Size(NamedTuple):
    """The inside of one half, in cells. A `chip` is one row high: it has no top or bottom edge."""

    columns: int
    rows: int
    chip: bool = False

    def box(self, standing: bool = False) -> tuple[int, int]:
        """The width and height of a whole tile."""
        if self.chip:
            return 2 * self.columns + 3, 1
        if standing:
            return self.columns + 2, 2 * self.rows + 3
        return 2 * self.columns + 3, self.rows + 2


class Sizes(NamedTuple):
    pips: Size
    tight: Size
    """Pips with less margin, where they are few enough to be counted so."""
    wide: Size
    narrow: Size
    chip: Size


def sizes(highest: int) -> Sizes:
    """The sizes for a set that goes up to `highest`, largest first."""
    digits = len(str(highest))
    tight = Size(5 if highest <= 6 else 7, 3)
    return Sizes(Size(7, 3), tight, Size(digits + 2, 1), Size(digits, 1), Size(digits, 1, chip=True))


_LOGO = ((1, 2), (2, 3), (3, 3), (3, 5), (5, 6), (6, 4), (4, 4), (4, 0), (0, 1))

# Top, sides and bottom; then the ends of the dividing line, lying and standing.
_SOLID = "▗▄▖▐▌▝▀▘▄▀▐▌"
_THIN = "┌─┐││└─┘┬┴├┤"
_DOUBLED = "╔═╗║║╚═╝╤╧╟╢"
_BRACKETS = {"picked": "<>", "newest": "{}"}


def draw_tile(
    canvas: Canvas,
    x: int,
    y: int,
    halves: tuple[str, ...],
    size: Size,
    *,
    standing: bool = False,
    face: Face = "ivory",
    row: int = 0,
) -> None:
    """Draw `halves`, left to right or top to bottom. One half alone stands for an open end."""
    if size.chip and face == "ivory" and row % 2:
        # Chips that are stacked row on row would run together in one colour.
        face = "shaded"
    for right, down, text, style in _strokes(halves, size, standing, face, canvas.solid, canvas.look):
        canvas.put(x + right, y + down, text, style)


@lru_cache(maxsize=2048)
def _strokes(
    halves: tuple[str, ...], size: Size, standing: bool, face: Face, solid: bool, look: Look
) -> list[tuple[int, int, str, str]]:
    border = _SOLID if solid else _DOUBLED if face in _BRACKETS else _THIN
    nw, top, ne, left, right, sw, bottom, se, north, south, west, east = tuple(border)
    if size.chip and not solid:
        left, right = tuple(_BRACKETS.get(face, "[]"))
    edge, inside = f"{face}-edge", f"{face}-face"
    upright, level = ("║", "═") if solid and face == "newest" else ("│", "─")
    across = 1 if standing and not size.chip else len(halves)
    width = across * (size.columns + 1) - 1
    strokes = []
    y = 0 if size.chip else 1
    for first in range(0, len(halves), across):
        if first:
            strokes += [(0, y, west, edge), (1, y, level * width, inside), (width + 1, y, east, edge)]
            y += 1
        for row in range(size.rows):
            strokes += [(0, y, left, edge), (width + 1, y, right, edge)]
            for place, half in enumerate(halves[first : first + across]):
                x = 1 + place * (size.columns + 1)
                text = look.rows(half, size.columns, size.rows, standing=standing)[row]
                strokes.append((x, y, text, f"{inside} {look.style(half, lit=face != 'idle')}"))
                if place:
                    strokes.append((x - 1, y, upright, inside))
            y += 1
    if not size.chip:
        strokes.append((0, 0, nw + north.join([top * size.columns] * across) + ne, edge))
        strokes.append((0, y, sw + south.join([bottom * size.columns] * across) + se, edge))
    return strokes


def draw_logo(canvas: Canvas, items: int) -> int:
    """A line of tiles above a menu of so many items. Returns the rows that it took."""
    rows = max(5, min(17, (canvas.height + 1) * 2 // 5, canvas.height - items - 7))
    felt = canvas.part(0, 1, canvas.width, rows, "felt")
    for size, count in ((size, count) for size in sizes(6) for count in (9, 7, 5, 4)):
        boxes = [size.box(standing=near == far) for near, far in _LOGO[:count]]
        x = (felt.width - sum(width for width, _ in boxes)) // 2
        if x >= 0 and size.box(standing=True)[1] <= felt.height:
            for (near, far), (width, height) in zip(_LOGO, boxes, strict=False):
                y = (felt.height - 1) // 2 - height // 2
                draw_tile(felt, x, y, (str(near), str(far)), size, standing=near == far)
                x += width
            break
    return felt.height
