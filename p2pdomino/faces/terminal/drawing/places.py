"""People round the table: you at the near edge, and the others along the far one.

They sit in playing order from your left, so in a game of partners, yours sits opposite you.
"""

from typing import NamedTuple

from p2pdomino.client.narration.perspective import Perspective
from p2pdomino.client.narration.table import points, side_of
from p2pdomino.faces.terminal.drawing.canvas import Canvas, Span, shorten, width_of
from p2pdomino.faces.terminal.drawing.players import doings
from p2pdomino.i18n import phrase
from p2pdomino.node.table_state import TableState
from p2pdomino.rules import View

_NARROWEST = 20
_BACK = "▊"
_TILE_COUNT = phrase("{count} tile", "{count} tiles")


class Places(NamedTuple):
    seats: list[int]
    """Of the others."""
    width: int
    rows: int


def places_for(view: View, canvas: Canvas) -> Places | None:
    """None if there are too many people for the window's width."""
    first = 0 if view.seat is None else view.seat + 1
    seats = [seat for step in range(view.players) if (seat := (first + step) % view.players) != view.seat]
    width = canvas.width // len(seats)
    rows = 3 if width < 39 or canvas.height >= 36 else 2 if width < 78 or canvas.height >= 26 else 1
    return Places(seats, width, rows) if width >= _NARROWEST and (canvas.height >= 20 or rows < 3) else None


def draw_places(canvas: Canvas, places: Places, state: TableState, view: View, now: float) -> None:
    left = (canvas.width - places.width * len(places.seats)) // 2
    for column, seat in enumerate(places.seats):
        card = canvas.part(left + column * places.width, 0, places.width - 1, places.rows)
        side, count = _side(card, state, view, seat), view.counts[seat]
        if places.rows > 2:
            plate = _plate(card, state, view, seat, card.width)
            rows = [plate, [*side, *_backs(card, count, card.width - _width(side))], []]
        else:
            room = card.width if places.rows > 1 else card.width // 2
            plate = [*_plate(card, state, view, seat, room - _width(side) - 2), ("  ", ""), *side]
            hand = _backs(card, count, 24)
            rows = [plate, hand] if places.rows > 1 else [[*plate, *hand]]
        gap = "  " if rows[-1] else ""
        if doing := doings(card, state, view, seat, now, card.width - _width(rows[-1]) - len(gap)):
            rows[-1] = [*rows[-1], (gap, ""), *doing]
        for y, spans in enumerate(rows):
            card.spans((card.width - _width(spans)) // 2, y, spans)


def draw_own_place(canvas: Canvas, state: TableState, view: View, seat: int, now: float) -> None:
    spans = _plate(canvas, state, view, seat, canvas.width)
    held = canvas.say(_TILE_COUNT.format(count=view.counts[seat]))
    spans += [("  ", ""), *_side(canvas, state, view, seat), (f"{held}  ", "")]
    spans += doings(canvas, state, view, seat, now, canvas.width - _width(spans))
    canvas.spans((canvas.width - _width(spans)) // 2, 0, spans)


def _plate(canvas: Canvas, state: TableState, view: View, seat: int, width: int) -> list[Span]:
    in_turn = seat == view.turn and state.stage == "playing"
    score = phrase("{count} point", "{count} points") if width >= 36 else phrase("{count} pt", "{count} pts")
    facts: list[Span] = [(f" {canvas.say(score.format(count=points(view, seat)))}", "")]
    name = shorten(canvas.say(Perspective.of(state).one(seat)), min(20, max(3, width - _width(facts) - 2)), 2)
    return [(f"►{name} ", "call") if in_turn else (f" {name} ", "bold"), *facts]


def _side(canvas: Canvas, state: TableState, view: View, seat: int) -> list[Span]:
    allied = any(seat in team and view.seat in team for team in state.rules.teams(view.players))
    side = canvas.say(side_of(state, seat))
    return [(side + "  ", "accent" if allied else "dim")] if side else []


def _backs(canvas: Canvas, count: int, width: int) -> list[Span]:
    """A hand face down, and how many that is."""
    told = canvas.say(_TILE_COUNT.format(count=count))
    told = told if count + 1 + width_of(told) <= width else str(count)
    backs = _BACK * min(count, width - width_of(told) - 1)
    return [(backs + " ", "ivory-edge"), (told, "warn" if count == 1 else "")]


def _width(spans: list[Span]) -> int:
    return sum(width_of(text) for text, _ in spans)
