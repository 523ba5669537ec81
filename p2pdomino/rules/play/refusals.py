"""Why a move was refused. Nothing here decides whether it is."""

from collections.abc import Sequence

from p2pdomino.i18n import Phrase, one_of, phrase, sentences
from p2pdomino.i18n.values import quoted
from p2pdomino.rules.ends import End
from p2pdomino.rules.moves import DRAW, PASS, IllegalMove, Move
from p2pdomino.rules.parts.drawing import TurnStage
from p2pdomino.rules.play.position import Position
from p2pdomino.rules.tiles import Tile, tiles_of

_MOST_EXAMPLES = 4

ONLY_DRAWN = phrase("After drawing you may lay only the tile that you drew.")
# What each code means, for a guest who has only the code of the host's refusal.
BY_CODE = {
    "round_over": phrase("The round is over."),
    "not_your_turn": phrase("It is not your turn."),
    "must_draw": phrase("You must draw before you can pass."),
    "only_drawn": ONLY_DRAWN,
    "ambiguous": phrase("That tile can be laid in more than one way."),
    "must_play": phrase("You can play, so you must."),
    "no_draw": phrase("You cannot draw now."),
    "not_held": phrase("You do not hold that tile."),
    "wrong_opening": phrase("That tile cannot open this round."),
    "no_fit": phrase("That tile does not fit there."),
    "no_end": phrase("That is not an open end."),
    "unreadable": phrase("That is not a move."),
}


def coded(code: str) -> IllegalMove:
    """For a refusal that has no more to say than its code."""
    return IllegalMove(code, BY_CODE[code])


def ambiguous(tile: Tile, ways: Sequence[Move]) -> IllegalMove:
    why = phrase("{tile} can be laid in more than one way. Choose {moves}.", tile=tile, moves=one_of(ways))
    return IllegalMove("ambiguous", why)


def of_draw_or_pass(position: Position, move: Move, legal: Sequence[Move]) -> IllegalMove:
    tiles = list(dict.fromkeys(way.tile for way in legal if way.tile))
    some = one_of(tiles) if 0 < len(tiles) <= _MOST_EXAMPLES else phrase("a tile")
    if not position.layout.ends and (tiles or not legal):
        return IllegalMove("must_play", phrase("You open the round: lay {tiles}.", tiles=some))
    if move is PASS:
        if not tiles:
            return coded("must_draw")
        if DRAW in legal:
            return IllegalMove("must_play", phrase("You cannot pass yet: lay {tiles}, or draw.", tiles=some))
    elif DRAW not in position.stage.otherwise:
        if not tiles:
            return IllegalMove("no_draw", phrase("{reason}: pass.", reason=_why_no_draw(position)))
        may_pass, must_lay = phrase("{reason}: lay {tiles}, or pass."), phrase("{reason}: lay {tiles}.")
        why = may_pass if PASS in legal else must_lay
        return IllegalMove("no_draw", why.format(reason=_why_no_draw(position), tiles=some))
    return IllegalMove("must_play", phrase("You can play, so you must: lay {tiles}.", tiles=some))


def _why_no_draw(position: Position) -> Phrase:
    if position.plan.rules.parts.drawing.limit == "none":
        return phrase("Nobody draws in this game")
    if not position.boneyard:
        return phrase("The boneyard is empty")
    if not position.drawable:
        reserve = phrase("The last tile is never drawn", "The last {count} tiles are never drawn")
        return reserve.format(count=position.boneyard)
    if position.stage is TurnStage.MAY_STOP:
        return phrase("You have laid a tile this turn")
    return phrase("You have drawn already")


def of_tile(position: Position, tile: Tile, hand: int, drawn: Tile | None) -> IllegalMove:
    """For a tile that has no legal move at all."""
    if not hand & tile.bit:
        if tile not in position.plan.rules.tiles:
            return IllegalMove("not_held", phrase("This game's set has no {tile}.", tile=tile))
        if tile is position.plan.rules.left_out(position.players):
            return IllegalMove("not_held", phrase("{tile} is left out of this round.", tile=tile))
        if not position.unplayed & tile.bit:
            return IllegalMove("not_held", phrase("{tile} is already on the table.", tile=tile))
        return IllegalMove("not_held", phrase("You do not hold {tile}.", tile=tile))

    layable = position.layable(hand, drawn)
    if not layable & tile.bit:
        if position.stage.only == "drawn":
            why = phrase("After drawing you may lay only the tile that you drew, or pass.")
            return IllegalMove("only_drawn", why)
        if position.stage.only == "heaviest":
            why = phrase("You must open with your heaviest tile: {tiles}.", tiles=one_of(tiles_of(layable)))
        elif position.opener:
            why = phrase("You must open with {tile}.", tile=position.opener.tile)
        else:
            why = phrase("Only {tiles} can open this round.", tiles=one_of(position.plan.calls))
        return IllegalMove("wrong_opening", why)

    needed = sorted({end.needs for end in position.layout.ends if end.needs is not None})
    named = [*map(_with_article, needed), *filter(None, [position.plan.rules.parts.shape.fit.wild_name])]
    numbers = one_of(named) if len(needed) < 3 else phrase("one of {numbers}", numbers=one_of(needed))
    if demand := position.layout.demand():
        why = phrase("{tile} does not fit, and {demand}: you need {numbers}.")
        return IllegalMove("no_fit", why.format(tile=tile, demand=demand, numbers=numbers))
    why = phrase("{tile} fits no open end: you need {numbers}.", tile=tile, numbers=numbers)
    return IllegalMove("no_fit", why)


def of_place(
    position: Position, tile: Tile, where: str, ends: Sequence[End], ways: Sequence[Move], reversed_: bool
) -> IllegalMove:
    """For a tile that can be laid, but not on the `ends` asked for, or not that way round."""
    if reversed_:
        why = phrase("{tile} does not go there that way round.", tile=tile)
    elif ends:
        misfit = phrase("{tile} does not fit {end}, which shows {shows}.")
        why = misfit.format(tile=tile, end=ends[0].name, shows=ends[0].shows)
    else:
        why = _why_no_end(position, where)
    code = "no_fit" if ends else "no_end"
    return IllegalMove(code, sentences(why, phrase("Try {moves}.", moves=one_of(ways[:_MOST_EXAMPLES]))))


def _why_no_end(position: Position, where: str) -> Phrase:
    if not position.layout.ends:
        return phrase("The first tile needs no end.")
    demand = position.layout.demand()
    if where.isdigit() and demand:
        return phrase("No open end shows {number}: {demand}.", number=int(where), demand=demand)
    if where.isdigit():
        return phrase("No open end shows {number}.", number=int(where))
    if demand:
        return phrase("{given} is not an open end: {demand}.", given=quoted(where), demand=demand)
    return phrase("{given} is not an open end.", given=quoted(where))


def _with_article(half: int) -> Phrase:
    return phrase("an {number}", number=half) if half in (8, 11) else phrase("a {number}", number=half)
