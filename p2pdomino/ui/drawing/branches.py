"""The tree of the branching games: whole, or as its open ends grouped by number."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from p2pdomino.rules import WILD, Branch, End, Laid, Tree, View
from p2pdomino.ui.drawing.canvas import Canvas
from p2pdomino.ui.drawing.cross import Arm, run
from p2pdomino.ui.drawing.pieces import Label, Piece, Plan, Shown, first_that_fits, label_at, shown, tile_at
from p2pdomino.ui.drawing.tiles import Face, Size, Sizes, draw_tile

_MIRRORED = str.maketrans("├└", "┤┘")
_BELOW = str.maketrans("├└─", "│  ")
_ABOVE = str.maketrans("├└─…", "││  ")


def draw_tree(canvas: Canvas, view: View, tree: Tree, target: End | None, sizes: Sizes) -> None:
    """The grouped ends; above them the whole tree if it fits, and otherwise its liveliest branch."""
    assert tree.root
    numbers = sorted({half for tile in view.rules.tiles for half in (tile.high, tile.low)} - {WILD})
    numbers += [WILD] * any(tile.low is WILD for tile in view.rules.tiles)
    roomy = canvas.height >= 18 and canvas.width >= (sizes.pips.columns + 3) * len(numbers)
    size = sizes.pips if roomy else sizes.wide if canvas.height >= 4 else sizes.chip
    rows = size.box()[1] + 1
    _draw_groups(canvas.part(0, canvas.height - rows, canvas.width, rows), view, tree, target, numbers, size)

    above = canvas.part(0, 0, canvas.width, canvas.height - rows)
    whole = first_that_fits(trees(view, tree, target, sizes, above.width, crowded=above.height > 8), above)
    plan = whole if whole.fits(above) else first_that_fits(_branch(tree, sizes, above.width), above)
    if plan.fits(above):
        plan.draw(above)


def _draw_groups(
    canvas: Canvas, view: View, tree: Tree, target: End | None, numbers: Sequence[int], size: Size
) -> None:
    counts, playable = Counter(end.shows for end in tree.ends), Counter(end.shows for end in view.ends)
    width = size.columns + 2
    heading = "Open ends " if canvas.width >= (width + 1) * len(numbers) + 12 else ""
    step = min(width + 2, (canvas.width - len(heading)) // len(numbers))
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


def trees(
    view: View, tree: Tree, target: End | None, sizes: Sizes, width: int, *, crowded: bool = True
) -> Iterator[Plan]:
    """Ways to lay the whole tree, best first. With `crowded`, the last are never wider than `width`."""

    def label(end: End) -> Label:
        if tree.waiting and end in view.ends:
            return Label(f" needs {tree.needs} more ", "accent" if end is target else "warn bold")
        if end is target:
            return Label(f"►({end.shows})", "accent")
        return Label(f" ({end.shows})", "bold" if end in view.ends else "dim", f"shows {end.shows}")

    assert tree.root
    spacings = [(size, True, size.box(standing=True)[1]) for size in (sizes.pips, sizes.wide)]
    spacings += [(sizes.wide, False, 3), (sizes.narrow, False, 3), (sizes.chip, False, 2)]
    for size, crosswise, pitch in spacings + [(sizes.chip, False, 1)] * crowded:
        grower = _Grower(tree, label, size, crosswise, pitch)
        yield Plan(grower.both_ways(tree.root))
        yield Plan(grower.grow(tree.root, 0, 0)[0])
    if crowded:
        rows = list(_outline(tree.root, tree, label, sizes.chip, width - 2))
        for pitch in (2, 1):
            yield Plan(_indented(rows, sizes.chip, pitch))


_Row = tuple[str, list[Shown | Label]]
"""A line of an outline: the trunks at its left, and what follows them."""


def _outline(
    branch: Branch, tree: Tree, label: Callable[[End], Label], size: Size, width: int, lead: str = ""
) -> Iterator[_Row]:
    """Each unbranched run on lines of its own, under the double that it grows from. This never gets wide."""
    items: list[Shown | Label] = [shown(branch.laid, tree.newest)]
    while len(branch.children) == 1 and not branch.ends:
        (branch,) = branch.children
        items.append(shown(branch.laid, tree.newest))
    items += map(label, branch.ends)
    under, room = lead.translate(_BELOW), width - len(lead)
    row: list[Shown | Label] = []
    for item in items:
        needed = len(item.text) if isinstance(item, Label) else size.box()[0]
        if row and needed > room:
            yield lead, row
            lead, row, room = under + " …", [], width - len(under) - 2
        row.append(item)
        room -= needed
    yield lead, row
    for child in branch.children:
        joint = " └─" if child is branch.children[-1] else " ├─"
        yield from _outline(child, tree, label, size, width, under + joint)


def _indented(rows: Sequence[_Row], size: Size, pitch: int) -> Iterator[Piece]:
    for index, (lead, items) in enumerate(rows):
        x, y = len(lead), index * pitch
        yield label_at(0, y, Label(lead))
        if index and pitch > 1:
            yield label_at(0, y - 1, Label(lead.translate(_ABOVE)))
        for item in items:
            piece = label_at(x, y, item) if isinstance(item, Label) else tile_at(x, y, item, size)
            yield piece
            x += piece.width


class _Grower:
    """A branch runs straight on through its first child; the others hang from a trunk below it."""

    def __init__(
        self, tree: Tree, label: Callable[[End], Label], size: Size, crosswise: bool, pitch: int
    ) -> None:
        self._newest, self._label = tree.newest, label
        self._size, self._crosswise, self._pitch = size, crosswise, pitch

    def both_ways(self, root: Branch) -> list[Piece]:
        centre = self._tile(root, 0, 0)
        shoots: list[Branch | End] = [*root.children, *root.ends]
        right, _ = self._shoots(shoots[::2], centre.width, 0)
        left, _ = self._shoots(shoots[1::2], 0, 0)
        return [centre, *right, *map(_mirrored, left)]

    def grow(self, branch: Branch, x: int, y: int) -> tuple[list[Piece], int]:
        """The pieces, and the last row that they use."""
        piece = self._tile(branch, x, y)
        pieces, last = self._shoots([*branch.children, *branch.ends], x + piece.width, y)
        pieces.append(piece)
        return pieces, last

    def _tile(self, branch: Branch, x: int, y: int) -> Piece:
        standing = self._crosswise and branch.laid.tile.is_double
        top = y - self._size.box(standing)[1] // 2
        return tile_at(x, top, shown(branch.laid, self._newest), self._size, standing=standing)

    def _shoots(self, shoots: Sequence[Branch | End], x: int, y: int) -> tuple[list[Piece], int]:
        pieces: list[Piece] = []
        forked, joint, last = len(shoots) > 1, y, y
        for index, shoot in enumerate(shoots):
            row = last + self._pitch if index else y
            if forked:
                pieces += (label_at(x, between, Label("│")) for between in range(joint + 1, row))
                pieces.append(label_at(x, row, Label("└" if shoot is shoots[-1] else "├" if index else "┬")))
            if isinstance(shoot, End):
                grown, last = [label_at(x + forked, row, self._label(shoot))], row
            else:
                grown, last = self.grow(shoot, x + forked, row)
            pieces += grown
            joint = row
        return pieces, last


def _mirrored(piece: Piece) -> Piece:
    what = piece.what
    if isinstance(what, Shown):
        what = what.turned()
    elif what.text.startswith(" ("):
        what = what._replace(text=what.text[1:] + " ")
    else:
        what = what._replace(text=what.text.translate(_MIRRORED))
    return piece._replace(x=-piece.x - piece.width, what=what)
