"""A grid of styled cells, and the places in it that answer a click.

Invariants:
- Nothing is ever written outside a canvas. For the tests, `spilled` has what fell outside, and `cut` what was
  shortened to stay inside.
- A cell holds a letter with all its marks. A wide one has an empty cell after it, so columns line up.
- No control or direction character reaches a cell, whatever the caller passes.
"""

import copy
import re
import unicodedata
from collections.abc import Hashable, Iterable
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from wcwidth import iter_graphemes, wcswidth

from p2pdomino.faces.terminal.drawing.halves import Look
from p2pdomino.faces.tty import Terminal
from p2pdomino.i18n import Text
from p2pdomino.i18n.translator import ENGLISH, Translator
from p2pdomino.screens.settings import Pips

Cell = tuple[str, str]
"""A character and its style: names from the palette, with spaces between."""
Span = tuple[str, str]
"""A text and its style."""

_TURNING = "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\u2028\u2029"


_ONE_CELL_EACH = re.compile("[ -~\u00a0-\u00ac\u00ae-\u024f\u2010-\u2027\u2190-\u2193\u2500-\u25fc]*")
"""Latin letters, punctuation, arrows and what tiles are drawn with: most text needs no closer look."""


class RowClick(NamedTuple):
    key: str
    """Of the control or the person in that row."""


Input = Hashable
"""A key, as one character or a name; or what a click stands for: a key, a `RowClick` or an intent."""


class Button(NamedTuple):
    x: int
    y: int
    width: int
    height: int
    key: Input


class Canvas:
    def __init__(
        self,
        width: int,
        height: int,
        terminal: Terminal,
        translator: Translator = ENGLISH,
        *,
        solid: bool = True,
        pips: Pips = "usual",
    ) -> None:
        self.width, self.height = width, height
        self.terminal, self.translator = terminal, translator
        self.solid = solid and not terminal.ascii
        """Tiles are filled blocks. Without enough colours they are outlines."""
        self.look = Look(pips, terminal.ascii)
        self.rows: list[list[Cell]] = [[(" ", "")] * width for _ in range(height)]
        self.buttons: list[Button] = []
        self.cursors: list[tuple[int, int]] = []
        self.spilled: list[str] = []
        self.cut: list[str] = []
        self._left = self._top = 0
        self._ground = ""

    def part(self, x: int, y: int, width: int, height: int, ground: str = "") -> "Canvas":
        """A rectangle of this canvas with its own origin, painted in `ground` if one is given."""
        part = copy.copy(self)
        part._left, part._top = self._left + x, self._top + y
        part.width = max(0, min(width, self.width - x))
        part.height = max(0, min(height, self.height - y))
        if ground:
            part._ground = ground + " "
            for row in self.rows[part._top : part._top + part.height]:
                row[part._left : part._left + part.width] = [(" ", ground)] * part.width
        return part

    def say(self, text: Text | None) -> str:
        return self.translator.say(text or "")

    def fit(self, text: Text | None, width: int) -> str:
        """Translated, and at most `width` cells."""
        text = self.say(text)
        if text.strip() and width_of(text) > width:
            self.cut.append(text)
        return shorten(text, width)

    def wrap(self, text: Text | None, width: int, most: int) -> list[str]:
        text = self.say(text)
        if text and len(wrap(text, width)) > most:
            self.cut.append(text)
        return wrap(text, width, most) if text else []

    def put(self, x: int, y: int, text: str, style: str = "") -> int:
        """Write `text` and return the column after it."""
        cells = _cells(text, self._ground + style, self.terminal)
        end = x + len(cells)
        if x < 0 or end > self.width or not 0 <= y < self.height:
            if text.strip():
                self.spilled.append(text)
            if x >= self.width or end <= 0 or not 0 <= y < self.height:
                return end
            cells = _cut(cells, max(0, -x), self.width - x)
            x = max(0, x)
        self.rows[self._top + y][self._left + x : self._left + x + len(cells)] = cells
        return end

    def spans(self, x: int, y: int, spans: Iterable[tuple[Text, str]]) -> int:
        """Write one text after another, shortening what would pass the right edge."""
        for text, style in spans:
            x = self.put(x, y, self.fit(text, self.width - x), style)
        return x

    def centre(self, y: int, text: Text | None, style: str = "") -> None:
        text = self.fit(text, self.width)
        self.put((self.width - width_of(text)) // 2, y, text, style)

    def paragraph(self, x: int, y: int, text: Text | None, style: str = "") -> int:
        """Write wrapped text with a margin of `x` on both sides, and return the row after it."""
        for line in self.wrap(text, self.width - 2 * x, self.height - y):
            self.put(x, y, line, style)
            y += 1
        return y

    def button(self, x: int, y: int, width: int, height: int, key: Input) -> None:
        """Make a click in this rectangle act as `key`, as far as it is on the canvas."""
        left, top, right, bottom = (
            max(0, x),
            max(0, y),
            min(self.width, x + width),
            min(self.height, y + height),
        )
        if left < right and top < bottom:
            self.buttons.append(Button(self._left + left, self._top + top, right - left, bottom - top, key))

    def cursor(self, x: int, y: int) -> None:
        self.cursors.append((self._left + x, self._top + y))

    def clicked(self, x: int, y: int) -> Input:
        for button in reversed(self.buttons):
            if 0 <= x - button.x < button.width and 0 <= y - button.y < button.height:
                return button.key
        return None

    def lines(self) -> list[str]:
        return ["".join(map(itemgetter(0), row)) for row in self.rows]


@lru_cache(maxsize=4096)
def _cells(text: str, style: str, terminal: Terminal) -> tuple[Cell, ...]:
    letters = _letters(terminal.spell(text))
    return tuple(cell for letter, width in letters for cell in ((letter, style), ("", style))[:width])


@lru_cache(maxsize=1024)
def _letters(text: str) -> tuple[tuple[str, int], ...]:
    """Grapheme clusters, each with its width."""
    if text.isascii():
        return tuple((character, 1) for character in text if character.isprintable())
    harmless = "".join(c for c in text if unicodedata.category(c) not in ("Cc", "Cs") and c not in _TURNING)
    return tuple((letter, min(2, wcswidth(letter))) for letter in iter_graphemes(harmless))


def _cut(cells: tuple[Cell, ...], start: int, stop: int) -> tuple[Cell, ...]:
    """A slice in which half of a wide character becomes a space."""
    kept = list(cells[start:stop])
    if kept and not kept[0][0]:
        kept[0] = (" ", kept[0][1])
    if kept and stop < len(cells) and not cells[stop][0]:
        kept[-1] = (" ", kept[-1][1])
    return tuple(kept)


def width_of(text: str) -> int:
    return (
        len(text)
        if text.isascii() or _ONE_CELL_EACH.fullmatch(text)
        else sum(width for _, width in _letters(text))
    )


def padded(text: str, width: int) -> str:
    return text + " " * (width - width_of(text))


def shorten(text: str, width: int, tail: int = 0) -> str:
    """`text` in at most `width` cells. Keeping a `tail` tells "Alexandra 2" from "Alexandra"."""
    if width_of(text) <= width:
        return text
    if width <= 0:
        return ""
    end = "…" + ("".join(letter for letter, _ in _letters(text)[-tail:]) if 0 < tail < width - 1 else "")
    return _head(text, width - width_of(end)) + end


def _head(text: str, width: int) -> str:
    if _ONE_CELL_EACH.fullmatch(text):
        return text[: max(0, width)]
    head = ""
    for letter, cells in _letters(text):
        width -= cells
        if width < 0:
            break
        head += letter
    return head


def wrap(text: str, width: int, most: int | None = None) -> list[str]:
    """Lines of at most `width` cells; if there would be more than `most`, the last is cut short."""
    width = max(2, width)
    lines: list[str] = []
    while width_of(text) > width:
        head = _head(text, width)
        space = text.rfind(" ", 0, len(head) + 1)
        cut = space if space > 0 else len(head)
        lines.append(text[:cut])
        text = text[cut:].lstrip(" ")
    lines.append(text)
    if most is None or len(lines) <= most:
        return lines
    return [*lines[: most - 1], shorten(" ".join(lines[most - 1 :]), width)] if most > 0 else []
