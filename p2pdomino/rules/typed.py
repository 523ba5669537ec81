"""Reading a move as people type it. What it means depends on the position, which is the judge's business."""

import re
from typing import NamedTuple

from p2pdomino.errors import BadInput
from p2pdomino.i18n.values import quoted
from p2pdomino.rules.moves import DRAW, PASS, IllegalMove, Move
from p2pdomino.rules.tiles import TILE_PATTERN, Tile, read_half

_LONGEST = 200
_WORDS = {"draw": DRAW, "d": DRAW, "pass": PASS, "p": PASS}
# What an East Asian keyboard types. NFKC would also read a ² as a 2.
FULL_WIDTH = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
_LAY = TILE_PATTERN + r" ?(?:(@|on(?: the)?|to(?: the)?)? ?([a-z][a-z0-9]{0,11}|[0-9]{1,2}|\*))?"


class TypedLay(NamedTuple):
    """A tile that someone wants to lay, with as much as they said about where and how."""

    tile: Tile
    first: int  # the half that they wrote first
    where: str | None = None  # an end's name, a word for it, or what it shows; in lower case
    exact: bool = False  # in the notation, so `first` is the half that must touch


def read(given: object) -> Move | TypedLay:
    """DRAW, PASS or a TypedLay."""
    if isinstance(given, Tile):
        return TypedLay(given, given.high)
    if isinstance(given, Move):
        if given.tile is None:
            return given
        return TypedLay(given.tile, given.touching, given.end and given.end.lower(), exact=True)
    if isinstance(given, str) and len(given) <= _LONGEST:
        text = " ".join(given.translate(FULL_WIDTH).lower().split())
        if text in _WORDS:
            return _WORDS[text]
        if found := re.fullmatch(_LAY, text):
            *halves, joint, where = found.groups()
            first, second = (read_half(half) for half in halves if half)
            try:
                return TypedLay(Tile(first, second), first, where, exact=joint == "@")
            except BadInput as error:
                raise IllegalMove("unreadable", error.phrase) from None
    raise IllegalMove("unreadable", f"{quoted(given)} is not a move. Try 5-3, 5-3 on 3, draw or pass.")
