"""Your hand, every tile in view however many there are, each with the letter that picks it."""

from collections.abc import Collection, Iterator, Sequence
from string import ascii_letters
from typing import NamedTuple

from p2pdomino.client.intents import PickTile
from p2pdomino.faces.terminal.drawing.canvas import Canvas
from p2pdomino.faces.terminal.drawing.tiles import Face, Size, Sizes, draw_tile
from p2pdomino.rules import Tile

LETTERS = ascii_letters


class Rack(NamedTuple):
    size: Size
    standing: bool
    step: int
    """From one tile's left edge to the next one's."""
    across: int
    rows: int

    @property
    def row_height(self) -> int:
        """A chip has its letter beside it; any other tile has it below."""
        return 1 if self.size.chip else self.size.box(self.standing)[1] + 1

    @property
    def height(self) -> int:
        return self.rows * self.row_height


def choose_rack(count: int, sizes: Sizes, width: int, liked: int, most: int) -> Rack:
    """The largest tiles that take no more than `liked` rows; failing that, `most`; failing that, chips."""
    racks = list(_racks(max(1, count), sizes, width))
    drawn = [rack for height in (liked, most) for rack in racks[:-1] if rack.height <= height]
    return drawn[0] if drawn else racks[-1]


def _racks(count: int, sizes: Sizes, width: int) -> Iterator[Rack]:
    for size, standing, most_rows in (
        (sizes.pips, True, 1),
        (sizes.tight, True, 1),
        (sizes.pips, False, 1),
        (sizes.tight, False, 2),
        (sizes.wide, False, 1),
        (sizes.wide, True, 1),
        (sizes.narrow, True, 1),
        (sizes.narrow, False, 3),
        (sizes.chip, False, count),
    ):
        narrowest = size.box(standing)[0] + (2 if size.chip else 0)
        rows = -(-count // (width // narrowest))
        if rows <= most_rows:
            across = -(-count // rows)
            yield Rack(size, standing, min(narrowest + 1, width // across), across, rows)


def draw_rack(
    canvas: Canvas,
    rack: Rack,
    tiles: Sequence[tuple[Tile, Face]],
    turned: Collection[Tile],
    *,
    lettered: bool,
    run: int = 0,
) -> None:
    """Tiles that cannot be played have no letter, so that colour is not the only signal.

    A line under the first `run` tiles shows how far they go on the player's own train.
    """
    across, down = rack.size.box(rack.standing)
    left = (canvas.width - rack.step * rack.across + (0 if rack.size.chip else rack.step - across)) // 2
    for index, (tile, face) in enumerate(tiles):
        row, column = divmod(index, rack.across)
        x, y = left + column * rack.step, row * rack.row_height
        letter = LETTERS[index : index + 1] if lettered and face != "idle" else ""
        picked = face == "picked"
        canvas.button(x, y, rack.step, rack.row_height, PickTile(str(tile)))
        if rack.size.chip:
            canvas.put(x, y, ("►" if picked else " ") + letter, "accent" if picked else "")
            x += 2
        else:
            if index < run:
                line = "─" * (across - 1) + "┤" if index == run - 1 else "─" * rack.step
                canvas.put(x, y + down, line[: canvas.width - x], "accent")
            mark = (f"►{letter}◄" if letter else " ▲ ") if picked else letter
            canvas.put(x + (across - len(mark)) // 2, y + down, mark, "accent" if picked else "")
        halves = (str(tile.high), str(tile.low))[:: -1 if tile in turned else 1]
        draw_tile(canvas, x, y, halves, rack.size, standing=rack.standing, face=face, row=row)
        if rack.size.chip and index == run - 1:
            canvas.put(x + across - 1, y, "┤", "accent")
