"""The whole tree of a branching game: spreading from its root where there is room, and else as an outline."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from p2pdomino.rules import Branch, End, Tree, View
from p2pdomino.ui.drawing.pieces import Label, Piece, Plan, Shown, first_that_fits, label_at, shown, tile_at
from p2pdomino.ui.drawing.tiles import Size, Sizes

_MIRRORED = str.maketrans("├└", "┤┘")
_BELOW = str.maketrans("├└─", "│  ")
_ABOVE = str.maketrans("├└─…", "││  ")


@lru_cache(maxsize=4)
def whole_tree(view: View, sizes: Sizes, width: int, height: int) -> Plan:
    """Never wider than `width`. It is taller than `height` only if no way of laying it fits."""
    assert isinstance(view.layout, Tree)
    return first_that_fits(_trees(view, view.layout, sizes, width, height), width, height)


def _trees(view: View, tree: Tree, sizes: Sizes, width: int, height: int) -> Iterator[Plan]:
    def label(end: End) -> Label:
        if end not in view.ends:
            return Label(f" ({end.shows})", "dim")
        if tree.waiting:
            return Label(f" needs {tree.needs} more ", "warn bold", end.name)
        return Label(f" ({end.shows})", "bold", end.name)

    assert tree.root
    spacings = [(size, True, size.box(standing=True)[1]) for size in (sizes.pips, sizes.wide)]
    spacings += [
        (sizes.wide, False, 3),
        (sizes.narrow, False, 3),
        (sizes.chip, False, 2),
        (sizes.chip, False, 1),
    ]
    for size, crosswise, pitch in spacings:
        grower = _Grower(tree, label, size, crosswise, pitch)
        # Each end takes a row on one side or the other, which rules most ways out before they are tried.
        if (len(tree.ends) - 1) // 2 * pitch < height:
            yield Plan(grower.both_ways(tree.root))
        if (len(tree.ends) - 1) * pitch < height:
            yield Plan(grower.grow(tree.root, 0, 0)[0])
    rows = list(_outline(tree.root, tree, label, sizes.chip, width - 2))
    for pitch in (2, 1):
        if pitch == 1 or (len(rows) - 1) * pitch < height:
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
