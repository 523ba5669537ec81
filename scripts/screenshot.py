"""Make docs/table.svg, the README's picture: play the real program in a pseudo-terminal, and draw its screen.

The deal is a real one, so each run gives another picture. Needs the test dependencies.
"""

import os
import re
import sys
import tempfile
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from xml.sax.saxutils import escape

import pyte

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT))

from tests.faces.terminal.pty_program import BRISK, ENTER, Program  # noqa: E402

SIZE = (118, 38)
TILES_LAID = 9
WIDTH, HEIGHT, MARGIN = 8, 16, 8
INK, PAPER = "#dadada", "#16161a"
# Drawn as shapes, since fonts leave gaps between them: left, top, right and bottom, in halves of a cell.
BLOCKS = {
    "▗": (1, 1, 2, 2),
    "▖": (0, 1, 1, 2),
    "▝": (1, 0, 2, 1),
    "▘": (0, 0, 1, 1),
    "▄": (0, 1, 2, 2),
    "▀": (0, 0, 2, 1),
    "▐": (1, 0, 2, 2),
    "▌": (0, 0, 1, 2),
}


def mid_round() -> pyte.Screen:
    """A turn with a choice to make, once the line is long enough to have turned a corner."""
    while True:
        with Program("play", "draw", "--bots", 2, "--name", "Ann", size=SIZE, python=BRISK) as game:
            while game.see(r"Enter (plays|opens|draws)|Deal checked")[1]:
                held = sum(map(int, re.findall(r"(\d+) tiles? ", game.text)))
                laid = 28 - held - int(re.search(r"boneyard (\d+)", game.text)[1])
                own = int(re.search(r"You .* (\d+) tiles?", game.text)[1])
                if laid >= TILES_LAID and 4 <= own <= 6 and "←→" in game.text:
                    game.press("/Who is holding all the fours?", ENTER)
                    game.see("Ann: Who")
                    return game.screen
                while game.read(0.4):
                    pass
                game.press(ENTER)
                game.read(1)


def colour(name: str, default: str) -> str:
    return default if name == "default" else f"#{name}"


def shapes(screen: pyte.Screen) -> Iterator[str]:
    rows = [[screen.buffer[y][x] for x in range(screen.columns)] for y in range(screen.lines)]
    for y, row in enumerate(rows):
        for paper, run in groupby(enumerate(row), lambda cell: cell[1].bg):
            columns = [x for x, _ in run]
            if paper != "default":
                yield box(columns[0] * WIDTH, y * HEIGHT, len(columns) * WIDTH, HEIGHT, colour(paper, PAPER))
    for y, row in enumerate(rows):
        for (block, ink, bold), run in groupby(
            enumerate(row), lambda c: (BLOCKS.get(c[1].data), c[1].fg, c[1].bold)
        ):
            cells = [(x * WIDTH, cell.data) for x, cell in run if cell.data.strip()]
            yield from strokes(cells, y * HEIGHT, block, colour(ink, INK), bold)


def strokes(cells: list[tuple[int, str]], y: int, block: tuple | None, ink: str, bold: bool) -> Iterator[str]:
    if block:
        left, top, right, bottom = block
        across = len(cells) * (right - left) * WIDTH // 2
        yield box(
            cells[0][0] + left * WIDTH // 2, y + top * HEIGHT // 2, across, (bottom - top) * HEIGHT // 2, ink
        )
        return
    letters = []
    for x, character in cells:
        if character == "●":
            yield f'<circle cx="{x + WIDTH // 2}" cy="{y + HEIGHT // 2}" r="4.5" fill="{ink}"/>'
        elif character in "│║":
            yield box(x + 3, y, 1 if character == "│" else 3, HEIGHT, ink)
        elif character in "─═":
            yield box(x, y + 7, WIDTH, 1 if character == "─" else 3, ink)
        else:
            letters.append((x, character))
    # A word at a time, since some viewers place only the first letter of a text.
    for _, word in groupby(enumerate(letters), lambda letter: letter[1][0] - letter[0] * WIDTH):
        places, characters = zip(*(letter for _, letter in word), strict=True)
        weight = ' font-weight="bold"' * bold
        text = escape("".join(characters))
        yield f'<text x="{" ".join(map(str, places))}" y="{y + 12}" fill="{ink}"{weight}>{text}</text>'


def box(x: int, y: int, width: int, height: int, fill: str) -> str:
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{fill}"/>'


def svg(screen: pyte.Screen) -> str:
    width, height = screen.columns * WIDTH + 2 * MARGIN, screen.lines * HEIGHT + 2 * MARGIN
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" viewBox="0 0 {width} {height}">',
        "<title>A round of Draw in p2pdomino</title>",
        f'<rect width="{width}" height="{height}" rx="8" fill="{PAPER}"/>',
        "<style>g rect { shape-rendering: crispEdges }</style>",
        f'<g transform="translate({MARGIN} {MARGIN})" font-size="13"',
        ' font-family="DejaVu Sans Mono, Menlo, Consolas, monospace">',
        *shapes(screen),
        "</g></svg>",
    ]
    return "\n".join(lines) + "\n"


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(P2PDOMINO_HOME=home, P2PDOMINO_BIND="127.0.0.1")
        picture = svg(mid_round())
    (ROOT / "docs" / "table.svg").write_text(picture, encoding="utf-8")


if __name__ == "__main__":
    main()
