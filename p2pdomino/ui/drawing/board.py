"""The tiles on the table, whichever of the three layouts they are in."""

from collections.abc import Iterator
from functools import lru_cache

from p2pdomino.rules import Line, Move, Rules, Trains, Tree, View
from p2pdomino.ui.drawing.branches import whole_tree
from p2pdomino.ui.drawing.canvas import Canvas
from p2pdomino.ui.drawing.cross import Arm, crosses
from p2pdomino.ui.drawing.open_ends import draw_open_ends
from p2pdomino.ui.drawing.pieces import Label, Plan, first_that_fits, label_at, shown
from p2pdomino.ui.drawing.snake import snakes
from p2pdomino.ui.drawing.tiles import Sizes, sizes
from p2pdomino.ui.drawing.trains import train_yards
from p2pdomino.ui.words import SIDES, Names


def sizes_for(rules: Rules) -> Sizes:
    return sizes(max(tile.high for tile in rules.tiles))


def rows_wanted(view: View, rows: int) -> tuple[int, int]:
    """Of `rows` shared with the hand, those that the table likes, and the fewest that show every open end."""
    layout = view.layout
    if isinstance(layout, Trains):
        trains = len(layout.trains)
        return next((n for n in (3 * trains, 2 * trains - 1) if n + 4 <= rows), trains), trains
    if isinstance(layout, Tree):
        return 7, 4
    return (11 if layout.up or layout.down else 10), 3


def draw_board(canvas: Canvas, view: View, move: Move | None, names: Names) -> None:
    """`move` is the one that the player has picked, whose end is pointed out."""
    layout, picked = view.layout, move.end if move else None
    if isinstance(layout, Tree) and layout.root:
        target = next((end for end in view.ends if end.name == picked), None)
        draw_open_ends(canvas, view, layout, target, sizes_for(view.rules))
    else:
        whole_table(view, names, canvas.width, canvas.height).draw(canvas, picked)


@lru_cache(maxsize=4)
def whole_table(view: View, names: Names, width: int, height: int) -> Plan:
    """The best drawing of the table in this room. It is kept, since keys change only what is picked."""
    layout, tile_sizes = view.layout, sizes_for(view.rules)
    if isinstance(layout, Trains):
        return first_that_fits(train_yards(view, layout, names, tile_sizes, width), width, height)
    if layout.newest is None:
        empty = (
            f"This round opens with {layout.double}." if isinstance(layout, Tree) else "The table is empty."
        )
        return Plan([label_at(0, 0, Label(empty, "dim"))])
    if isinstance(layout, Tree):
        return whole_tree(view, tile_sizes, width, height)
    return first_that_fits(_lines(view, layout, tile_sizes, width - 2), width, height)


def _lines(view: View, line: Line, tile_sizes: Sizes, width: int) -> Iterator[Plan]:
    labels = {end.name: Label(f" {SIDES[end.name]} {end.shows} ", "bold", end.name) for end in view.ends}
    tiles = [shown(laid, line.newest) for laid in line.tiles]
    if "U" not in labels or line.four_way is None:
        return snakes(tiles, labels["L"], labels["R"], tile_sizes, width)
    left = Arm([tile.turned() for tile in reversed(tiles[: line.four_way])], labels["L"])
    right = Arm(tiles[line.four_way + 1 :], labels["R"])
    up = Arm([shown(laid, line.newest) for laid in line.up], labels["U"])
    down = Arm([shown(laid, line.newest) for laid in line.down], labels["D"])
    return crosses(tiles[line.four_way], left, right, up, down, tile_sizes, width)
