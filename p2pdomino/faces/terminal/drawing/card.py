"""A screen that lies on the table: a result with every hand face up, or a few centred lines."""

from collections.abc import Sequence

from p2pdomino.faces.terminal.drawing.blocks import Row, draw_rows, fitted, rows_of
from p2pdomino.faces.terminal.drawing.canvas import Canvas, shorten, width_of
from p2pdomino.faces.terminal.drawing.chrome import draw_too_small
from p2pdomino.faces.terminal.drawing.hands import spread
from p2pdomino.faces.terminal.drawing.tiles import Sizes
from p2pdomino.i18n import phrase
from p2pdomino.screens.blocks import Block, Hands, Heading, Screen
from p2pdomino.screens.table.result import ROUND, TOTAL

_TITLES = phrase("Worth", context="column"), ROUND, TOTAL


def draw_centred(canvas: Canvas, blocks: Sequence[Block], width: int = 64) -> None:
    felt = canvas.part(0, 0, canvas.width, canvas.height, "felt")
    width = min(width, felt.width - 4)
    parts = [rows_of([block], felt.say, width) for block in fitted(blocks, felt.say, width, felt.height)]
    gap: list[Row] = [[]] if sum(len(rows) + 1 for rows in parts) <= felt.height else []
    rows = [row for each in parts for row in (*each, *gap)]
    for y, row in enumerate(rows, (felt.height - len(rows) + len(gap)) // 2):
        felt.spans((felt.width - sum(width_of(text) for text, _ in row)) // 2, y, row)


def draw_result(canvas: Canvas, screen: Screen, sizes: Sizes) -> None:
    across = canvas.width - 2
    headings = [(h, canvas.wrap(h.text, across, 3)) for h in screen.blocks if isinstance(h, Heading)]
    hands = next((each for each in screen.blocks if isinstance(each, Hands)), None)
    seats = sum(len(side.hands) for side in hands.sides) if hands else 0
    rows = canvas.height - sum(len(lines) for _, lines in headings)
    foot = rows_of(fitted(screen.foot, canvas.say, across, rows - seats - 1), canvas.say, across)
    rows -= len(foot)
    if rows <= seats:
        draw_too_small(canvas)
        return
    y = 0
    for heading, lines in headings:
        if heading.banner or heading.won:
            starred = heading.banner and heading.won and rows >= seats + 8
            y, rows = _draw_banner(canvas, y, lines, starred=starred), rows - (2 if starred else 0)
        else:
            for line in lines:
                canvas.centre(y, line, "bold")
                y += 1
    felt = canvas.part(0, y, canvas.width, rows, "felt")
    if hands:
        longest = max(len(hand.tiles) for side in hands.sides for hand in side.hands)
        width = min(max(80, longest * sizes.pips.box()[0] + 50), felt.width)
        _draw_hands(felt.part((felt.width - width) // 2, 0, width, rows), hands, sizes)
    draw_rows(canvas, 1, y + rows, foot)
    canvas.button(0, canvas.height - 1, canvas.width, 1, "enter")


def _draw_banner(canvas: Canvas, top: int, lines: list[str], *, starred: bool) -> int:
    """Gold, from edge to edge. Returns the row after it."""
    band = canvas.part(0, top, canvas.width, len(lines) + (2 if starred else 0), "call")
    for y, line in enumerate(lines, int(starred)):
        band.centre(y, f"★  {line}  ★" if len(lines) == 1 and width_of(line) + 6 <= band.width else line)
    for y in (0, band.height - 1) if starred else ():
        band.centre(y, "   ·   ".join("★" * (band.width // 8 - bool(y))))
    return top + band.height


def _draw_hands(canvas: Canvas, block: Hands, sizes: Sizes) -> None:
    seats = [(side, hand) for side in block.sides for hand in side.hands]
    labels = [_label(canvas.say(hand.name), canvas.width // 4, len(side.hands) > 1) for side, hand in seats]
    titles = [canvas.say(title) for title in _TITLES]
    worth, gain, total = (max(5, width_of(title)) + 2 for title in titles)
    left, right = max(map(width_of, labels)) + 4, canvas.width - worth - gain - total - 2
    sheet = rows_of([block.history], canvas.say, canvas.width - 4) if block.history else []
    held = [hand.tiles for _, hand in seats]
    tiles = spread(held, sizes, right - left - 1, canvas.height - 2 - len(sheet))
    if not tiles.size or tiles.height > canvas.height - 2 - len(sheet):
        sheet, tiles = [], spread(held, sizes, right - left - 1, canvas.height - 1)

    top = (canvas.height - 1 - tiles.height - len(sheet) - bool(sheet)) // 2
    x = canvas.part(0, top, right, 1).spans(left + 1, 0, [(phrase("Tiles left"), "dim")])
    canvas.put(right, top, "".join(map(str.rjust, titles, (worth, gain, total))), "dim")
    if x + width_of(note := canvas.say(block.note)) + 2 < right:
        canvas.put(right - width_of(note) - 1, top, note, "dim")
    tiles.draw(canvas.part(left, top + 1, right - left - 1, tiles.height))
    for row, (side, hand) in enumerate(seats):
        y = top + 1 + tiles.middle(row)
        canvas.put(1, y, ("► " if side.won else "  ") + labels[row], "accent" if side.won else "bold")
        canvas.put(left + 1, y, "" if hand.tiles else canvas.say(phrase("none", context="tiles")), "dim")
        x = canvas.put(right, y, f"{hand.worth:>{worth}}", "dim")
        if hand is side.hands[0]:
            x = canvas.put(x, y, side.signed_score.rjust(gain))
            canvas.put(x, y, f"{side.total:>{total}}", "bold")
    draw_rows(canvas, 3, top + tiles.height + 2, sheet)


def _label(text: str, width: int, has_team: bool) -> str:
    """A name is cut, and the team after it is not."""
    name, comma, team = text.rpartition(",") if has_team and "," in text else (text, "", "")
    return shorten(name, max(5, width - width_of(comma + team)), 2) + comma + team
