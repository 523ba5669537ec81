"""The tiles on the table, as centres and turns. Half a tile is 100 units across."""

from functools import lru_cache

from p2pdomino.client.narration import moves
from p2pdomino.client.narration.perspective import Perspective
from p2pdomino.faces.geometry import Floorplan, Gauge, Mark, Proportions, in_room
from p2pdomino.faces.geometry.labels import mark_words
from p2pdomino.faces.geometry.pieces import Halves, Piece
from p2pdomino.faces.web.frames.blocks import Json, halves
from p2pdomino.i18n.translator import Translator
from p2pdomino.rules import Trains, View

_WORDY = {"empty": (600, 200), "opening": (600, 200), "owner": (230, 100), "flag": (70, 100)}
_TILES = Gauge((200, 100), (100, 200), lambda mark: _WORDY.get(mark.kind, (100, 100)), 20)
# Trains lie side by side, so their tiles get air around them.
_TRAINS = _TILES._replace(lying=(200, 124), standing=(100, 208), space=12)
_SHORTEST_YARD = 1250


class _Table:
    """A view, equal to any other with the same tiles and ends, so that phones and turns share its plans."""

    def __init__(self, view: View) -> None:
        layout = view.layout
        self.view, self.lanes = view, len(layout.trains) if isinstance(layout, Trains) else 0
        self.laid = tuple(played for played in view.history if played.move.tile)
        trains = (layout, bool(view.legal_moves)) if self.lanes else None
        self._key = view.number, self.laid, view.ends, trains, view.rules
        self._hash = hash(self._key[:3])

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Table) and self._key == other._key


_table = lru_cache(maxsize=4)(_Table)


@lru_cache(maxsize=2)
def _proportions(table: _Table) -> Proportions:
    return Proportions(table.view, _TILES)


@lru_cache(maxsize=8)
def _yard(table: _Table, width: int, height: int) -> Floorplan:
    return in_room(table.view, [_TRAINS], width, height)


def _plan(table: _Table, aspect: float) -> Floorplan:
    if not (lanes := table.lanes):
        return _proportions(table).best(aspect)
    # Whole trains would shrink to nothing on a phone, so long ones show their last tiles.
    tile = _TRAINS.lying[0]
    width = max(_SHORTEST_YARD, round(max(lanes * _TRAINS.lying[1], 900) * aspect / tile) * tile)
    roomy = width / aspect >= lanes * _TRAINS.standing[1]
    return _yard(table, width, lanes * (_TRAINS.standing if roomy else _TRAINS.lying)[1])


def board(view: View, perspective: Perspective, translator: Translator, aspect: float) -> Json:
    # Only whose turn it is sees which trains are open.
    table = _table(view if view.legal_moves and isinstance(view.layout, Trains) else view.public)
    plan = _plan(table, max(0.2, min(6, aspect)))
    tiles, marks = _drawn(table, plan, perspective.names, translator)
    own = f"t{perspective.you}" if table.lanes else None
    return {
        "box": [plan.left, plan.top, plan.width, plan.height],
        "tiles": tiles,
        "marks": [
            _mark(piece, what, perspective.names, perspective.you, translator) if what.end == own else part
            for piece, what, part in marks
        ],
        "links": plan.links,
        "label": translator.say(moves.ends(view.public, perspective)),
    }


@lru_cache(maxsize=8)
def _drawn(
    table: _Table, plan: Floorplan, names: tuple[str, ...], translator: Translator
) -> tuple[list[Json], list[tuple[Piece, Mark, Json]]]:
    """The tiles and the marks, as a watcher sees them."""
    laid_by = {move.tile: seat for seat, move in table.laid}
    pieces = plan.pieces
    tiles = [_tile(p, p.what, laid_by.get(p.what.tile)) for p in pieces if isinstance(p.what, Halves)]
    marks = ((piece, piece.what) for piece in pieces if isinstance(piece.what, Mark))
    return tiles, [(piece, mark, _mark(piece, mark, names, None, translator)) for piece, mark in marks]


def _centre(piece: Piece) -> Json:
    return {"x": piece.x + piece.width // 2, "y": piece.y + piece.height // 2}


@lru_cache(maxsize=1024)
def _tile(piece: Piece, what: Halves, laid_by: int | None) -> Json:
    turn = 90 * piece.standing + 180 * (what.first != what.tile.high)
    tile = {"id": str(what.tile), "halves": halves(what.tile), "newest": what.newest, "by": laid_by}
    return _centre(piece) | tile | {"turn": turn}


@lru_cache(maxsize=512)
def _mark(piece: Piece, mark: Mark, names: tuple[str, ...], you: int | None, translator: Translator) -> Json:
    perspective = Perspective(names, you)
    words, owner = translator.say(mark_words(mark, perspective)), mark.kind == "owner"
    short = {"gap": f"+{mark.number}", "waiting": f"×{mark.number}", "flag": ""}
    on_train = mark.kind in ("train", "cover")
    return _centre(piece) | {
        "kind": mark.kind,
        "end": "" if owner else mark.end,
        "open": mark.open,
        "text": short.get(mark.kind, words if mark.kind in _WORDY else str(mark.number)),
        "label": f"{translator.say(perspective.train(mark.end))}: {words}" if on_train else words,
        "colour": int(mark.end[1:]) if owner and mark.end != "m" else None,
    }
