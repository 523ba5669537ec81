"""The tiles on the table, as centres and turns. Half a tile is 100 units across."""

from functools import lru_cache

from p2pdomino.geometry import Gauge, Mark, Plan, figure_of, in_proportion, in_room
from p2pdomino.geometry.pieces import Halves, Piece
from p2pdomino.rules import Trains, View
from p2pdomino.web.frames.blocks import Part, Viewer, colour, halves
from p2pdomino.words import moves
from p2pdomino.words.marks import mark_words
from p2pdomino.words.voice import Voice

_WORDY = {"empty": (600, 200), "opening": (600, 200), "owner": (230, 100), "flag": (70, 100)}
_TILES = Gauge((200, 100), (100, 200), lambda mark: _WORDY.get(mark.kind, (100, 100)), 20)
# Trains lie side by side, so their tiles get air around them.
_TRAINS = _TILES._replace(lying=(200, 124), standing=(100, 208), space=12)
_SHORTEST_YARD = 1250


class _Table:
    """A view, equal to another seat's of the same moment, so that phones of one shape share a plan."""

    def __init__(self, view: View) -> None:
        self.view = view
        lit = isinstance(view.layout, Trains) and bool(view.legal_moves)
        self._key = view.rules, view.players, view.number, view.starter, view.history, lit

    def __hash__(self) -> int:
        return hash(self._key[1:])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Table) and self._key == other._key


@lru_cache(maxsize=16)
def _plan(table: _Table, tenths: int) -> Plan:
    view, aspect = table.view, tenths / 10
    if not isinstance(view.layout, Trains):
        return in_proportion(view, _TILES, aspect)
    # Whole trains would shrink to nothing on a phone, so long ones show their last tiles.
    rows = figure_of(view).lanes * _TRAINS.lying[1]
    width = int(max(_SHORTEST_YARD, min(rows * 5 // 3, max(rows, 900)) * aspect))
    return in_room(view, [_TRAINS], width, int(width / aspect))


def board(view: View, voice: Voice, viewer: Viewer) -> Part:
    plan = _plan(_Table(view), max(2, min(60, round(10 * viewer.look.width / viewer.look.height))))
    laid_by = {move.tile: seat for seat, move in view.history}
    return {
        "box": [plan.left, plan.top, plan.width, plan.height],
        "tiles": [
            _tile(p, p.what) | {"by": laid_by.get(p.what.tile)}
            for p in plan.pieces
            if isinstance(p.what, Halves)
        ],
        "marks": [_mark(p, p.what, view, voice, viewer) for p in plan.pieces if isinstance(p.what, Mark)],
        "links": plan.links,
        "label": viewer.say(moves.ends(view, voice)),
    }


def _centre(piece: Piece) -> Part:
    return {"x": piece.x + piece.width // 2, "y": piece.y + piece.height // 2}


def _tile(piece: Piece, what: Halves) -> Part:
    turn = 90 * piece.standing + 180 * (what.first != what.tile.high)
    return _centre(piece) | {
        "id": str(what.tile),
        "halves": halves(what.tile),
        "turn": turn,
        "newest": what.newest,
    }


def _mark(piece: Piece, mark: Mark, view: View, voice: Voice, viewer: Viewer) -> Part:
    words = viewer.say(mark_words(mark, voice))
    short = {"gap": f"+{mark.number}", "waiting": f"×{mark.number}", "flag": ""}
    text = short.get(mark.kind, words if mark.kind in _WORDY else str(mark.number))
    owner = colour(view.rules, int(mark.end[1:])) if mark.kind == "owner" and mark.end != "m" else None
    if mark.kind in ("train", "cover"):
        words = f"{viewer.say(voice.train(mark.end))}: {words}"
    end = "" if mark.kind == "owner" else mark.end
    return _centre(piece) | {
        "kind": mark.kind,
        "end": end,
        "open": mark.open,
        "text": text,
        "label": words,
        "colour": owner,
    }
