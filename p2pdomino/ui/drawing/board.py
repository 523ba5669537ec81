"""The tiles on the table, whichever of the three layouts they are in."""

from collections.abc import Iterator

from p2pdomino.rules import End, Line, Move, Rules, Trains, Tree, View
from p2pdomino.ui.drawing.branches import draw_tree, trees
from p2pdomino.ui.drawing.canvas import Canvas
from p2pdomino.ui.drawing.cross import Arm, crosses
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
    layout = view.layout
    if isinstance(layout, Tree) and layout.root:
        draw_tree(canvas, view, layout, _target(view, move), sizes_for(view.rules))
    else:
        whole_table(canvas, view, move, names).draw(canvas)


def whole_table(canvas: Canvas, view: View, move: Move | None, names: Names) -> Plan:
    """The best drawing of the table for this canvas. Only a tree can be larger than a fair-sized one."""
    layout, target, tile_sizes = view.layout, _target(view, move), sizes_for(view.rules)
    if isinstance(layout, Trains):
        plans = train_yards(view, layout, target, names, tile_sizes, canvas.width)
    elif layout.newest is None:
        wanted = (
            f"This round opens with {layout.double}." if isinstance(layout, Tree) else "The table is empty."
        )
        return Plan([label_at(0, 0, Label(wanted, "dim"))])
    elif isinstance(layout, Tree):
        plans = trees(view, layout, target, tile_sizes, canvas.width)
    else:
        plans = _lines(view, layout, target, tile_sizes, canvas.width - 2)
    return first_that_fits(plans, canvas)


def _target(view: View, move: Move | None) -> End | None:
    return next((end for end in view.ends if move and end.name == move.end), None)


def _lines(view: View, line: Line, target: End | None, tile_sizes: Sizes, width: int) -> Iterator[Plan]:
    labels = {
        end.name: Label(
            f"{'►' if end is target else ' '}{SIDES[end.name]} {end.shows}{'◄' if end is target else ' '}",
            "call" if end is target else "bold",
            f"end {end.name}",
        )
        for end in view.ends
    }
    tiles = [shown(laid, line.newest) for laid in line.tiles]
    if "U" not in labels or line.four_way is None:
        return snakes(tiles, labels["L"], labels["R"], tile_sizes, width)
    left = Arm([tile.turned() for tile in reversed(tiles[: line.four_way])], labels["L"])
    right = Arm(tiles[line.four_way + 1 :], labels["R"])
    up = Arm([shown(laid, line.newest) for laid in line.up], labels["U"])
    down = Arm([shown(laid, line.newest) for laid in line.down], labels["D"])
    return crosses(tiles[line.four_way], left, right, up, down, tile_sizes, width)
