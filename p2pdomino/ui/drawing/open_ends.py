"""The main view of a branching game: ends that show one number are interchangeable, and so are grouped."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from p2pdomino.rules import WILD, Branch, End, Laid, Tree, View
from p2pdomino.ui.drawing.branches import whole_tree
from p2pdomino.ui.drawing.canvas import Canvas
from p2pdomino.ui.drawing.cross import Arm, run
from p2pdomino.ui.drawing.pieces import Label, Plan, first_that_fits, shown
from p2pdomino.ui.drawing.tiles import Face, Size, Sizes, draw_tile

_ROWS_FOR_A_TREE = 9


def draw_open_ends(canvas: Canvas, view: View, tree: Tree, target: End | None, sizes: Sizes) -> None:
    """The grouped ends; above them the whole tree if it fits, and otherwise its liveliest branch."""
    numbers = sorted({tile.high for tile in view.rules.tiles}, key=lambda half: (half is WILD, half))
    roomy = canvas.height >= 18 and canvas.width >= (sizes.pips.columns + 3) * len(numbers)
    size = sizes.pips if roomy else sizes.wide
    rows = size.box()[1] + 1
    _draw_groups(canvas.part(0, canvas.height - rows, canvas.width, rows), view, tree, target, numbers, size)

    room = canvas.width, canvas.height - rows
    plan = whole_tree(view, sizes, *room)
    # A tree of small tiles squeezed into a few rows says less than one branch at full size.
    if not plan.fits(*room) or (room[1] < _ROWS_FOR_A_TREE and len(tree.ends) > room[1] // 2 + 1):
        plan = first_that_fits(_branch(tree, sizes, canvas.width), *room)
    if plan.fits(*room):
        plan.draw(canvas.part(0, 0, *room), target.name if target else None)


def _draw_groups(
    canvas: Canvas, view: View, tree: Tree, target: End | None, numbers: Sequence[int], size: Size
) -> None:
    counts, playable = Counter(end.shows for end in tree.ends), Counter(end.shows for end in view.ends)
    width = size.columns + 2
    heading = "Open ends " if canvas.width >= (width + 1) * len(numbers) + 12 else ""
    step = min(width + 2, (canvas.width - len(heading) - 2) // len(numbers))
    left = canvas.put(
        (canvas.width - step * len(numbers) - len(heading)) // 2, size.box()[1] // 2, heading, "dim"
    )
    for place, number in enumerate(numbers):
        x, below = left + place * step, canvas.height - 1
        if not counts[number]:
            canvas.put(x + width // 2, size.box()[1] // 2, "·", "dim")
            continue
        picked = target is not None and target.shows == number
        face: Face = "picked" if picked else "ivory" if number in playable else "idle"
        draw_tile(canvas, x, 0, (str(number),), size, face=face)
        count = f"×{playable[number]}" if number in playable else "shut"
        count = f"{number} {count}" if size.rows > 1 else count
        count = f"►{count}" if picked else count
        canvas.put(x + (width - len(count) + 1) // 2, below, count, "accent" if picked else "")
        canvas.button(x, 0, width, canvas.height, f"shows {number}")


def _branch(tree: Tree, sizes: Sizes, width: int) -> Iterator[Plan]:
    """The tiles that lead to the waiting double, or else to the newest tile."""
    assert tree.root
    path = _path(tree.root, lambda laid: laid.tile is (tree.waiting or tree.newest))
    end = Label(f" needs {tree.needs} more", "warn bold") if tree.waiting else Label(" newest")
    arm = Arm([shown(laid, tree.newest) for laid in path], end)
    for size, crosswise in ((sizes.pips, True), (sizes.wide, True), (sizes.wide, False), (sizes.chip, False)):
        yield Plan(run(arm, 0, 0, 1, size, width - 2, crosswise=crosswise))


def _path(branch: Branch, wanted: Callable[[Laid], bool]) -> list[Laid]:
    if wanted(branch.laid):
        return [branch.laid]
    paths = (_path(child, wanted) for child in branch.children)
    return next(([branch.laid, *path] for path in paths if path), [])
