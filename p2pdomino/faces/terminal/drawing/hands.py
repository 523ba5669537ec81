"""Every hand face up, a block of rows for each: at a round's end, and in a replay."""

from collections.abc import Sequence
from typing import NamedTuple

from p2pdomino.faces.terminal.drawing.canvas import Canvas
from p2pdomino.faces.terminal.drawing.tiles import Size, Sizes, draw_tile
from p2pdomino.rules import Tile


class Spread(NamedTuple):
    size: Size | None
    """None for plain text, which is the smallest of all."""
    rows: list[list[Sequence[Tile]]]
    """For each seat, its tiles row by row."""
    gap: int = 0

    @property
    def row_height(self) -> int:
        return self.size.box()[1] if self.size else 1

    def top(self, seat: int) -> int:
        return sum(len(rows) * self.row_height + self.gap for rows in self.rows[:seat])

    def middle(self, seat: int) -> int:
        """The row on which to write a seat's name."""
        return self.top(seat) + self.row_height // 2

    @property
    def height(self) -> int:
        return self.top(len(self.rows)) - self.gap

    def draw(self, canvas: Canvas) -> None:
        for seat, rows in enumerate(self.rows):
            for index, tiles in enumerate(rows):
                y = self.top(seat) + index * self.row_height
                if self.size is None:
                    canvas.spans(0, y, [(" ".join(map(str, tiles)), "")])
                    continue
                for place, tile in enumerate(tiles):
                    halves = str(tile.high), str(tile.low)
                    draw_tile(canvas, place * self.size.box()[0], y, halves, self.size, row=y)


def spread(hands: Sequence[Sequence[Tile]], sizes: Sizes, width: int, height: int) -> Spread:
    """The largest tiles that fit. In a window too small even for text, each hand is cut to one row."""
    spreads = []
    for size, gap in ((sizes.pips, 0), (sizes.wide, 0), (sizes.narrow, 0), (sizes.chip, 1), (sizes.chip, 0)):
        across = max(1, width // size.box()[0])
        rows = [[hand[at : at + across] for at in range(0, len(hand) or 1, across)] for hand in hands]
        spreads.append(Spread(size, rows, gap))
    fitting = [each for each in spreads if each.height <= height]
    unbroken = [each for each in fitting if each.row_height > 1 and all(len(rows) == 1 for rows in each.rows)]
    if fitting:
        return (unbroken or fitting)[0]
    text = Spread(None, [_text_rows(hand, width) for hand in hands])
    return text if text.height <= height else Spread(None, [[hand] for hand in hands])


def _text_rows(hand: Sequence[Tile], width: int) -> list[Sequence[Tile]]:
    rows: list[list[Tile]] = [[]]
    for tile in hand:
        if len(" ".join(map(str, (*rows[-1], tile)))) > width:
            rows.append([])
        rows[-1].append(tile)
    return list(rows)
