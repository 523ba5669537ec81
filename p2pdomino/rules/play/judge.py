"""Finding the move that someone means among the legal ones.

Invariants:
- A move is legal if and only if the position generates it, or the same move on an end with the same effect.
  No rule of any game is stated here, so hints and judging cannot disagree.
- The reason for a refusal is worked out afterwards, in refusals.py, and decides nothing.
- Judging changes nothing.
"""

from p2pdomino.rules import typed
from p2pdomino.rules.ends import End
from p2pdomino.rules.moves import Move, known_move
from p2pdomino.rules.play import refusals
from p2pdomino.rules.play.position import Position
from p2pdomino.rules.tiles import Tile, read_half

_END_WORDS = {"left": "L", "right": "R", "up": "U", "top": "U", "down": "D", "bottom": "D", "mexican": "m"}
_OWN_TRAIN = ("mine", "me", "own")


def judge(position: Position, given: object, hand: int, drawn: Tile | None) -> Move:
    """The legal move that `given` means for the seat in turn, or IllegalMove."""
    if position.turn is None:
        raise refusals.coded("round_over")
    legal = position.moves_for(hand, drawn)
    if (known := known_move(given)) and known in legal:
        return known
    wanted = typed.read(given)
    if isinstance(wanted, Move):
        if wanted in legal:
            return wanted
        raise refusals.of_draw_or_pass(position, wanted, legal)

    ways = [move for move in legal if move.tile is wanted.tile]
    if not ways:
        raise refusals.of_tile(position, wanted, _places_meant(position, wanted.where), hand, drawn)
    if wanted.where is not None and (position.layout.ends or wanted.exact):
        ways = _placed(position, wanted, wanted.where, ways)
    if len(ways) > 1:
        raise refusals.ambiguous(wanted, ways)
    return ways[0]


def judge_unseen(position: Position, given: object) -> Move:
    """Judge a move without seeing the hand, as a host must.

    It assumes the hand that suits the move best: just the tile that it names, freshly drawn, or for a draw or
    a pass either none or one that could have been laid.
    """
    if position.turn is None:
        raise refusals.coded("round_over")
    wanted = known_move(given) or typed.read(given)
    if isinstance(wanted, Move) and wanted in position.stage.besides:
        return wanted
    return judge(position, given, wanted.tile.bit & position.unplayed if wanted.tile else 0, wanted.tile)


def _placed(position: Position, wanted: typed.TypedLay, where: str, ways: list[Move]) -> list[Move]:
    """Those of a tile's legal moves that go where the player said."""
    layout = position.layout
    effect_of = {end.name: layout.effect(end) for end in layout.ends}
    meant, asked = _places_meant(position, where), dict[object, End]()
    for end in meant:
        if end in layout.ends:
            asked.setdefault(effect_of[end.name], end)
    there = [
        Move(move.touching, move.outward, end.name)
        for effect, end in asked.items()
        for move in ways
        if move.end is not None and effect_of[move.end] == effect
    ]
    as_written = [move for move in there if move.touching == wanted.first]
    if as_written and (wanted.exact or len(asked) == 1):
        return as_written
    if there and not wanted.exact:
        return there
    raise refusals.of_place(position, wanted, meant, there or ways, turned=bool(there))


def _places_meant(position: Position, where: str | None) -> list[End]:
    """The place of that name, even if it is shut; or else the open ends that show that number."""
    if where is None:
        return []
    name = f"t{position.turn}" if where in _OWN_TRAIN else _END_WORDS.get(where)
    named = [end for end in position.layout.places if end.name == name or end.name.lower() == where]
    if named or not (where.isdigit() or where in ("*", "s", "w", "wild")):
        return named
    return [end for end in position.layout.ends if end.shows == read_half(where)]
