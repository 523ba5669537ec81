"""Mexican Train: a row for each train, with its mark and what it needs next."""

from collections.abc import Iterator

from p2pdomino.rules import Trains, View
from p2pdomino.ui.drawing.canvas import shorten, width_of
from p2pdomino.ui.drawing.cross import Arm, run
from p2pdomino.ui.drawing.pieces import Label, Piece, Plan, Shown, label_at, shown, tile_at
from p2pdomino.ui.drawing.tiles import Size, Sizes
from p2pdomino.ui.words import Names

_MARK = "marked"


def train_yards(view: View, trains: Trains, names: Names, sizes: Sizes, width: int) -> Iterator[Plan]:
    """Ways to lay the trains, best first. A long train shows its last tiles, and counts the rest."""
    owners = [
        "Mexican" if train.owner is None else shorten(names.one(train.owner), width // 8, 2)
        for train in trains.trains
    ]
    column = max(map(width_of, owners)) + len(_MARK) + 4
    playable = {end.name for end in view.ends} if view.legal_moves else set()

    def yard(size: Size, crosswise: bool, pitch: int) -> Iterator[Piece]:
        depth = pitch * (len(owners) - 1)
        hub = sizes.narrow if size.chip else size
        hub_width, hub_height = hub.box(standing=True)
        centre = Shown(str(trains.centre.high), str(trains.centre.low))
        if depth + 1 < hub_height and pitch == 1:
            hub, (hub_width, hub_height) = sizes.chip, sizes.chip.box()
        yield tile_at(-hub_width, depth // 2 - hub_height // 2, centre, hub, standing=True)
        for y in range(depth + 1):
            joint = "│" if y % pitch else "┌" if y == 0 else "└" if y == depth else "├"
            yield label_at(0, y, Label(joint, "dim"))
        room = width - hub_width - column - 2
        for row, (owner, train) in enumerate(zip(owners, trains.trains, strict=True)):
            y, open_ = row * pitch, train.name in playable
            yield label_at(1, y, Label(f" {owner}", "bold" * open_, train.name))
            if train.marked:
                yield label_at(column - len(_MARK) - 1, y, Label(_MARK, "warn bold"))
            tiles = [shown(laid, trains.newest) for laid in train.tiles]
            uncovered = bool(train.tiles) and train.tiles[-1].tile is trains.open_double
            needs = f" {'cover' if uncovered else 'needs'} {train.shows} "
            end = Label(needs, "warn bold" if uncovered else "bold" if open_ else "dim", train.name)
            yield from run(Arm(tiles, end), column, y, 1, size, room, crosswise=crosswise)
        # The rows keep their place as the trains grow.
        yield label_at(column + room, 0, Label(" "))

    for size, crosswise, pitch in (
        (sizes.pips, False, 5),
        (sizes.wide, True, 5),
        (sizes.wide, False, 3),
        (sizes.chip, False, 2),
        (sizes.chip, False, 1),
    ):
        yield Plan(yard(size, crosswise, pitch))
