"""The tiles on the table, as centres and turns. Half a tile is 100 units across."""

from functools import lru_cache

from p2pdomino.client.narration import moves
from p2pdomino.client.narration.perspective import Perspective
from p2pdomino.faces.geometry import Fitting, Floorplan, Gauge, Mark, figure_of
from p2pdomino.faces.geometry.growth import Growth
from p2pdomino.faces.geometry.labels import mark_words, short_names
from p2pdomino.faces.geometry.pieces import Halves, Piece
from p2pdomino.faces.web.frames.blocks import Json, halves
from p2pdomino.faces.web.requests import Cloth
from p2pdomino.i18n import joined, phrase
from p2pdomino.i18n.translator import Translator
from p2pdomino.rules import Trains, View

_WIDE = {"empty": (340, 220), "opening": (340, 220), "owner": (310, 100)}
GAUGE = Gauge((200, 100), (100, 200), lambda mark: _WIDE.get(mark.kind, (100, 100)), 30)
_LETTERS = 9, 5
"""Of a name on its train, from near and from far."""


class _Table:
    """A view, equal to any other with the same tiles and ends, so that phones and turns share its plans."""

    def __init__(self, view: View) -> None:
        self.view, self.has_trains = view, isinstance(view.layout, Trains)
        self.laid = tuple(played for played in view.history if played.move.tile)
        trains = (view.layout, bool(view.legal_moves)) if self.has_trains else None
        self._key = view.number, self.laid, view.ends, trains, view.rules
        self._hash = hash(self._key[:3])

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Table) and self._key == other._key


_table = lru_cache(maxsize=4)(_Table)


@lru_cache(maxsize=2)
def _fitting(table: _Table) -> Fitting:
    return Fitting(figure_of(table.view), GAUGE)


@lru_cache(maxsize=16)
def _plans(table: _Table, cloth: Cloth, growth: Growth) -> tuple[Floorplan | None, Floorplan | None]:
    """The whole table and the close-up, each if it is wanted."""
    aspect, height = max(0.2, min(6, cloth.width / cloth.height)), 100 * cloth.height / cloth.half
    plan, is_near = _fitting(table).following(growth, aspect * height, height)
    if not is_near:
        return plan, None
    return _fitting(table).overview(aspect) if cloth.whole else None, plan


def board(view: View, perspective: Perspective, translator: Translator, cloth: Cloth, growth: Growth) -> Json:
    # Only whose turn it is sees which trains are open.
    table = _table(view if view.legal_moves and isinstance(view.layout, Trains) else view.public)
    names, you = perspective.names, perspective.you if table.has_trains else None
    plans = _plans(table, cloth, growth)
    whole, near = (plan and _drawn(table, plan, names, you, translator) for plan in plans)
    label = translator.say(moves.ends(view.public, perspective))
    return {"whole": whole, "near": near, "laid": len(table.laid), "label": label}


@lru_cache(maxsize=16)
def _drawn(
    table: _Table, plan: Floorplan, names: tuple[str, ...], you: int | None, translator: Translator
) -> Json:
    laid_by = {move.tile: seat for seat, move in table.laid}
    pieces = plan.pieces
    marks = [_mark(p, p.what, names, you, translator) for p in pieces if isinstance(p.what, Mark)]
    if table.has_trains and not table.view.legal_moves:
        marks = [mark | {"open": True} for mark in marks]
    return {
        "box": [plan.left, plan.top, plan.width, plan.height],
        "tiles": [_tile(p, p.what, laid_by.get(p.what.tile)) for p in pieces if isinstance(p.what, Halves)],
        "marks": marks,
        "links": plan.links,
    }


def _centre(piece: Piece) -> Json:
    return {"x": piece.x + piece.width // 2, "y": piece.y + piece.height // 2}


@lru_cache(maxsize=1024)
def _tile(piece: Piece, what: Halves, laid_by: int | None) -> Json:
    turn = 90 * piece.standing + 180 * (what.first != what.tile.high)
    tile = {"id": str(what.tile), "halves": halves(what.tile), "newest": what.newest, "by": laid_by}
    return _centre(piece) | tile | {"turn": turn}


@lru_cache(maxsize=512)
def _mark(piece: Piece, mark: Mark, names: tuple[str, ...], you: int | None, translator: Translator) -> Json:
    perspective, say = Perspective(names, you), translator.say
    words = mark_words(mark, perspective)
    drawn: Json = {"kind": mark.kind, "end": mark.end, "open": mark.open, "half": None, "text": ""}
    match mark.kind:
        case "owner":
            name, brief = (say(mark_words(mark, Perspective(short_names(names, n), you))) for n in _LETTERS)
            seat = None if mark.end == "m" else int(mark.end[1:])
            drawn |= {
                "end": None,
                "text": name,
                "brief": brief[: _LETTERS[1]],
                "colour": seat,
                "flag": bool(mark.number),
            }
            words = joined((words, mark_words(Mark("flag"), perspective))) if mark.number else words
        case "gap":
            drawn |= {"end": None, "text": f"+{mark.number}"}
        case "waiting":
            drawn["text"] = f"×{mark.number}"
        case "opening":
            drawn["half"] = int(mark.number)
        case "train" | "cover":
            drawn["half"], words = int(mark.number), joined((perspective.train(mark.end), words), ": ")
        case "side" | "tip":
            # The page may turn the table, so it names no side.
            drawn["half"] = int(mark.number)
            words = phrase("An end that shows {half}", half=perspective.half(mark.number))
    return _centre(piece) | drawn | {"label": say(words)}
