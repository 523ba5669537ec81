"""The tiles on the table, as centres and turns. Half a tile is 100 units across."""

from functools import lru_cache

from p2pdomino.geometry import Floorplan, Gauge, Mark, Proportions, figure_of, in_room
from p2pdomino.geometry.pieces import Halves, Piece
from p2pdomino.rules import Trains, View
from p2pdomino.web.frames.blocks import Part, Viewer, halves
from p2pdomino.words import Reader, moves
from p2pdomino.words.marks import mark_words
from p2pdomino.words.voice import Voice

_WORDY = {"empty": (600, 200), "opening": (600, 200), "owner": (230, 100), "flag": (70, 100)}
_TILES = Gauge((200, 100), (100, 200), lambda mark: _WORDY.get(mark.kind, (100, 100)), 20)
# Trains lie side by side, so their tiles get air around them.
_TRAINS = _TILES._replace(lying=(200, 124), standing=(100, 208), space=12)
_SHORTEST_YARD = 1250


class _Table:
    """A view, equal to any other with the same tiles and ends, so that phones and turns share its plans."""

    def __init__(self, view: View) -> None:
        layout = view.public.layout
        self.view, self.has_trains = view, isinstance(layout, Trains)
        self.laid = tuple(played for played in view.history if played.move.tile)
        trains = (layout, bool(view.legal_moves)) if self.has_trains else None
        self._key = view.number, self.laid, view.ends, trains

    def __hash__(self) -> int:
        return hash(self._key[:3])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Table) and (self._key, self.view.rules) == (other._key, other.view.rules)


@lru_cache(maxsize=2)
def _proportions(table: _Table) -> Proportions:
    return Proportions(table.view.public, _TILES)


@lru_cache(maxsize=8)
def _yard(table: _Table, width: int, height: int) -> Floorplan:
    return in_room(table.view, [_TRAINS], width, height)


def _plan(table: _Table, aspect: float) -> Floorplan:
    if not table.has_trains:
        return _proportions(table).best(aspect)
    # Whole trains would shrink to nothing on a phone, so long ones show their last tiles.
    lanes, tile = figure_of(table.view.public).lanes, _TRAINS.lying[0]
    width = max(_SHORTEST_YARD, round(max(lanes * _TRAINS.lying[1], 900) * aspect / tile) * tile)
    roomy = width / aspect >= lanes * _TRAINS.standing[1]
    return _yard(table, width, lanes * (_TRAINS.standing if roomy else _TRAINS.lying)[1])


@lru_cache(maxsize=8)
def _tiles(table: _Table, plan: Floorplan) -> list[Part]:
    laid_by = {move.tile: seat for seat, move in table.laid}
    return [
        _tile(p, p.what) | {"by": laid_by.get(p.what.tile)} for p in plan.pieces if isinstance(p.what, Halves)
    ]


def board(view: View, voice: Voice, viewer: Viewer) -> Part:
    table, reader = _Table(view), viewer.reader
    plan = _plan(table, max(0.2, min(6, viewer.look.width / viewer.look.height)))
    return {
        "box": [plan.left, plan.top, plan.width, plan.height],
        "tiles": _tiles(table, plan),
        "marks": [_centre(p) | _mark(p.what, voice, reader) for p in plan.pieces if isinstance(p.what, Mark)],
        "links": plan.links,
        "label": viewer.say(moves.ends(view.public, voice)),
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


@lru_cache(maxsize=512)
def _mark(mark: Mark, voice: Voice, reader: Reader) -> Part:
    words, owner = reader.say(mark_words(mark, voice)), mark.kind == "owner"
    short = {"gap": f"+{mark.number}", "waiting": f"×{mark.number}", "flag": ""}
    on_train = mark.kind in ("train", "cover")
    return {
        "kind": mark.kind,
        "end": "" if owner else mark.end,
        "open": mark.open,
        "text": short.get(mark.kind, words if mark.kind in _WORDY else str(mark.number)),
        "label": f"{reader.say(voice.train(mark.end))}: {words}" if on_train else words,
        "colour": int(mark.end[1:]) if owner and mark.end != "m" else None,
    }
