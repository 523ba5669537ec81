"""Why a move was refused. Nothing here decides whether it is."""

from collections.abc import Sequence

from p2pdomino.phrases import Phrase, one_of, sentences
from p2pdomino.phrases import moves as say
from p2pdomino.phrases.values import quoted
from p2pdomino.rules.ends import End
from p2pdomino.rules.moves import DRAW, PASS, IllegalMove, Move
from p2pdomino.rules.parts.drawing import Stage
from p2pdomino.rules.play.position import Position
from p2pdomino.rules.tiles import Tile, tiles_of

_MOST_EXAMPLES = 4


def round_over() -> IllegalMove:
    return IllegalMove("round_over", say.ROUND_OVER)


def not_your_turn() -> IllegalMove:
    return IllegalMove("not_your_turn", say.NOT_YOUR_TURN)


def ambiguous(tile: Tile, ways: Sequence[Move]) -> IllegalMove:
    return IllegalMove("ambiguous", say.AMBIGUOUS(tile=tile, moves=one_of(ways)))


def of_draw_or_pass(position: Position, move: Move, legal: Sequence[Move]) -> IllegalMove:
    tiles = list(dict.fromkeys(way.tile for way in legal if way.tile))
    some = one_of(tiles) if 0 < len(tiles) <= _MOST_EXAMPLES else say.A_TILE
    if not position.layout.ends and (tiles or not legal):
        return IllegalMove("must_play", say.YOU_OPEN(tiles=some))
    if move is PASS:
        if not tiles:
            return IllegalMove("must_draw", say.MUST_DRAW)
        if DRAW in legal:
            return IllegalMove("must_play", say.NO_PASS_YET(tiles=some))
    elif DRAW not in position.stage.otherwise:
        if not tiles:
            return IllegalMove("no_draw", say.SO_PASS(reason=_why_no_draw(position)))
        instead = say.SO_LAY_OR_PASS if PASS in legal else say.SO_LAY
        return IllegalMove("no_draw", instead(reason=_why_no_draw(position), tiles=some))
    return IllegalMove("must_play", say.MUST_PLAY(tiles=some))


def _why_no_draw(position: Position) -> Phrase:
    if position.plan.rules._parts.drawing.limit == "none":
        return say.NOBODY_DRAWS
    if not position.boneyard:
        return say.BONEYARD_EMPTY
    if not position.drawable:
        return say.RESERVED(count=position.boneyard)
    return say.LAID_ALREADY if position.stage is Stage.MAY_STOP else say.DREW_ALREADY


def of_tile(position: Position, tile: Tile, hand: int, drawn: Tile | None) -> IllegalMove:
    """For a tile that has no legal move at all."""
    if not hand & tile.bit:
        if tile not in position.plan.rules.tiles:
            return IllegalMove("not_held", say.NOT_IN_SET(tile=tile))
        if tile is position.plan.rules._left_out(position.players):
            return IllegalMove("not_held", say.NOT_DEALT(tile=tile))
        if not position.unplayed & tile.bit:
            return IllegalMove("not_held", say.ON_THE_TABLE(tile=tile))
        return IllegalMove("not_held", say.NOT_HELD(tile=tile))

    layable = position.layable(hand, drawn)
    if not layable & tile.bit:
        if position.stage.only == "drawn":
            return IllegalMove("only_drawn", say.ONLY_DRAWN_OR_PASS)
        if position.stage.only == "heaviest":
            why = say.OPEN_HEAVIEST(tiles=one_of(tiles_of(layable)))
        elif position.opener:
            why = say.OPEN_WITH(tile=position.opener.tile)
        else:
            why = say.ONLY_THESE_OPEN(tiles=one_of(position.plan.calls))
        return IllegalMove("wrong_opening", why)

    needed = sorted({end.needs for end in position.layout.ends if end.needs is not None})
    named = [*map(_a, needed), *filter(None, [position.plan.rules._parts.shape.fit.wild_name])]
    numbers = one_of(named) if len(needed) < 3 else say.ONE_OF_NUMBERS(numbers=one_of(needed))
    if demand := position.layout.demand():
        return IllegalMove("no_fit", say.FITS_NO_DEMAND(tile=tile, demand=demand, numbers=numbers))
    return IllegalMove("no_fit", say.FITS_NO_END(tile=tile, numbers=numbers))


def of_place(
    position: Position, tile: Tile, where: str, ends: Sequence[End], ways: Sequence[Move], reversed_: bool
) -> IllegalMove:
    """For a tile that can be laid, but not on the `ends` asked for, or not that way round."""
    if reversed_:
        code, why = "no_fit", say.WRONG_WAY_ROUND(tile=tile)
    elif ends:
        code, why = "no_fit", say.WRONG_END(tile=tile, end=ends[0].name, shows=ends[0].shows)
    else:
        code, why = "no_end", _why_no_end(position, where)
    return IllegalMove(code, sentences(why, say.TRY(moves=one_of(ways[:_MOST_EXAMPLES]))))


def _why_no_end(position: Position, where: str) -> Phrase:
    if not position.layout.ends:
        return say.FIRST_NEEDS_NO_END
    demand = position.layout.demand()
    if where.isdigit():
        return (say.NO_END_SHOWS_BECAUSE if demand else say.NO_END_SHOWS)(number=int(where), demand=demand)
    return (say.NOT_AN_END_BECAUSE if demand else say.NOT_AN_END)(given=quoted(where), demand=demand)


def _a(half: int) -> Phrase:
    return (say.AN_EIGHT_OR_ELEVEN if half in (8, 11) else say.A_NUMBER)(number=half)
