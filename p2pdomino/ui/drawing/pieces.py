"""A drawing worked out before it is drawn, so that the largest one that fits can be chosen."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from p2pdomino.ui.drawing.canvas import Canvas, width_of
from p2pdomino.ui.drawing.tiles import Face, Size, draw_tile

if TYPE_CHECKING:
    from p2pdomino.rules import Laid, Tile


class Shown(NamedTuple):
    """A tile as it lies: the half nearer the start of its run, then the other."""

    near: str
    far: str
    face: Face = "ivory"

    @property
    def double(self) -> bool:
        return self.near == self.far

    def turned(self) -> Shown:
        return Shown(self.far, self.near, self.face)


def shown(laid: Laid, newest: Tile | None) -> Shown:
    return Shown(str(laid.first), str(laid.second), "newest" if laid.tile is newest else "ivory")


class Label(NamedTuple):
    """Words on the table. Those that name an `end` can be clicked, and light up when it is picked."""

    text: str
    style: str = ""
    end: str = ""


class Piece(NamedTuple):
    x: int
    y: int
    width: int
    height: int
    what: Shown | Label
    size: Size | None = None
    standing: bool = False


def tile_at(x: int, y: int, tile: Shown, size: Size, *, standing: bool = False) -> Piece:
    return Piece(x, y, *size.box(standing), tile, size, standing)


def label_at(x: int, y: int, label: Label) -> Piece:
    return Piece(x, y, width_of(label.text), 1, label)


class Plan:
    """Pieces, and the box around them."""

    def __init__(self, pieces: Iterable[Piece]) -> None:
        self.pieces = list(pieces)
        self.left = min((piece.x for piece in self.pieces), default=0)
        self.top = min((piece.y for piece in self.pieces), default=0)
        self.width = max((piece.x + piece.width for piece in self.pieces), default=0) - self.left
        self.height = max((piece.y + piece.height for piece in self.pieces), default=0) - self.top

    def fits(self, width: int, height: int) -> bool:
        return self.width <= width and self.height <= height

    def draw(self, canvas: Canvas, picked: str | None = None, scroll: int = 0) -> None:
        """In the middle of the canvas; if it is taller than the canvas, from row `scroll` on."""
        right = max(0, (canvas.width - self.width) // 2) - self.left
        down = max(0, (canvas.height - self.height) // 2) - self.top - scroll
        chip_rows = {piece.y for piece in self.pieces if piece.size and piece.size.chip}
        for piece in self.pieces:
            x, y, what = piece.x + right, piece.y + down, piece.what
            if isinstance(what, Label):
                text, style = (_pointed(what.text), "call") if what.end == picked else what[:2]
                canvas.put(x, y, text, style)
                if what.end:
                    canvas.button(x, y, piece.width, 1, f"end {what.end}")
            elif piece.size:
                row = piece.y if piece.y - 1 in chip_rows else 0
                draw_tile(
                    canvas, x, y, what[:2], piece.size, standing=piece.standing, face=what.face, row=row
                )


def _pointed(text: str) -> str:
    """Arrows take the place of the spaces around a label, so that it keeps its width."""
    return ("►" if text[0] == " " else text[0]) + text[1:-1] + ("◄" if text[-1] == " " else text[-1])


def first_that_fits(plans: Iterable[Plan], width: int, height: int) -> Plan:
    """The first plan that fits, or else the last."""
    plan = Plan(())
    for plan in plans:
        if plan.fits(width, height):
            break
    return plan
