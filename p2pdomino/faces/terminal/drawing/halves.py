"""What is on one half of a tile: pips, a numeral, or pictures. A half is given as its text."""

from typing import NamedTuple

from p2pdomino.screens.settings import Pips

_PIPS = {
    "0": ("", "", ""),
    "1": ("", "●", ""),
    "2": ("    ●", "", "●    "),
    "3": ("    ●", "●", "●    "),
    "4": ("●   ●", "", "●   ●"),
    "5": ("●   ●", "●", "●   ●"),
    "6": ("● ● ●", "", "● ● ●"),
    "7": ("● ● ●", "●", "● ● ●"),
    "8": ("● ● ●", "●   ●", "● ● ●"),
    "9": ("● ● ●", "● ● ●", "● ● ●"),
    "10": ("● ● ● ●", "●     ●", "● ● ● ●"),
    "11": ("● ● ● ●", "●  ●  ●", "● ● ● ●"),
    "12": ("● ● ● ●", "● ● ● ●", "● ● ● ●"),
    "*": ("\\ | /", "- * -", "/ | \\"),
}
_STANDING_SIX = ("●   ●",) * 3
# In the order of _PIPS. None is an emoji, which some terminals would draw two cells wide.
_PICTURES, _ASCII_PICTURES = "○●▲■◆★♪☼▼×□≈⌂?", "o@^#%*&$vx=~A?"
_DIGITS = (
    "█▀█ ▄█  ▀▀█ ▀▀█ █ █ █▀▀ █▀▀ ▀▀█ █▀█ █▀█",
    "█ █  █  █▀▀ ▀▀█ ▀▀█ ▀▀█ █▀█   █ █▀█ ▀▀█",
    "▀▀▀ ▀▀▀ ▀▀▀ ▀▀▀   ▀ ▀▀▀ ▀▀▀   ▀ ▀▀▀ ▀▀▀",
)


class Look(NamedTuple):
    """How one person wants halves drawn, and what their terminal can do."""

    pips: Pips = "usual"
    ascii: bool = False

    def picture(self, half: str) -> str:
        """Empty unless there are pictures."""
        pictures = _ASCII_PICTURES if self.ascii else _PICTURES
        return pictures[list(_PIPS).index(half)] if self.pips == "pictures" else ""

    def style(self, half: str, *, lit: bool = True) -> str:
        if half == "*":
            return "wild"
        return f"filled-{half}" if self.pips == "coloured" and lit else f"n{half}"

    def rows(self, half: str, columns: int, height: int, *, standing: bool = False) -> list[str]:
        picture = self.picture(half)
        if height == 1:
            return [f"{picture or half:>{2 - columns % 2}}".center(columns)]
        rows: tuple[str, ...] = _STANDING_SIX if standing and half == "6" else _PIPS[half]
        if picture:
            rows = ("", picture, "") if half in ("0", "*") else tuple(r.replace("●", picture) for r in rows)
        elif self.pips == "numerals" and half != "*":
            rows = ("", half, "") if self.ascii else tuple(_numeral(row, half) for row in _DIGITS)
        return [row.center(columns) for row in rows]


def _numeral(row: str, number: str) -> str:
    return " ".join(row[4 * int(digit) :][:3] for digit in number)
