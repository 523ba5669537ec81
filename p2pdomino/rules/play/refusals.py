"""Why a move was refused. Nothing here decides whether it is.

A message that needs the notation is for programs, and so is English. Its refusal carries an `Attempt`, from
which a face words it for its reader.
"""

from collections.abc import Sequence
from typing import NamedTuple

from p2pdomino.i18n import Phrase, Text, one_of, phrase
from p2pdomino.i18n.values import quoted
from p2pdomino.rules.ends import End
from p2pdomino.rules.moves import DRAW, PASS, IllegalMove, Move
from p2pdomino.rules.parts.drawing import TurnStage
from p2pdomino.rules.play.position import Position
from p2pdomino.rules.tiles import Tile, tiles_of
from p2pdomino.rules.typed import TypedLay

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


class Attempt(NamedTuple):
    """A tile that could not be laid as it was asked for."""

    tile: Tile
    where: str | None  # as it was given
    place: End | None  # what that names, open or shut
    ways: Sequence[Move]  # the tile's legal moves


class Misplaced(IllegalMove):
    """A tile in hand that does not go where it was put, or that needs a place."""

    def __init__(self, code: str, message: Text, attempt: Attempt) -> None:
        super().__init__(code, message)
        self.attempt = attempt

    def __reduce__(self) -> tuple[object, ...]:
        return Misplaced, (self.code, self.phrase, self.attempt)


def _misplaced(
    code: str, why: Text, wanted: TypedLay, meant: Sequence[End] = (), ways: Sequence[Move] = ()
) -> Misplaced:
    return Misplaced(code, why, Attempt(wanted.tile, wanted.where, meant[0] if meant else None, ways))


def coded(code: str) -> IllegalMove:
    """For a refusal that has no more to say than its code."""
    return IllegalMove(code, BY_CODE[code])


def ambiguous(wanted: TypedLay, ways: Sequence[Move]) -> IllegalMove:
    why = f"{wanted.tile} can be laid in more than one way. Choose {one_of(ways)}."
    return _misplaced("ambiguous", why, wanted, ways=ways)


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


def of_tile(
    position: Position, wanted: TypedLay, meant: Sequence[End], hand: int, drawn: Tile | None
) -> IllegalMove:
    """For a tile that has no legal move at all."""
    tile = wanted.tile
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
        return _misplaced("no_fit", why.format(tile=tile, demand=demand, numbers=numbers), wanted, meant)
    why = phrase("{tile} fits no open end: you need {numbers}.", tile=tile, numbers=numbers)
    return _misplaced("no_fit", why, wanted, meant)


def of_place(
    position: Position, wanted: TypedLay, meant: Sequence[End], ways: Sequence[Move], *, turned: bool
) -> IllegalMove:
    """For a tile that can be laid, but not on the places `meant`, or not that way round."""
    is_open = bool(meant) and meant[0] in position.layout.ends
    if turned:
        why = f"{wanted.tile} does not go there that way round."
    elif is_open:
        why = f"{wanted.tile} does not fit {meant[0].name}, which shows {meant[0].shows}."
    else:
        why = _why_no_end(position, wanted.where or "")
    advised = f"{why} Try {one_of(ways[:_MOST_EXAMPLES])}."
    return _misplaced("no_fit" if is_open else "no_end", advised, wanted, meant, ways)


def _why_no_end(position: Position, where: str) -> str:
    if not position.layout.ends:
        return "The first tile needs no end."
    why = f"No open end shows {int(where)}" if where.isdigit() else f"{quoted(where)} is not an open end"
    return f"{why}: {demand}." if (demand := position.layout.demand()) else f"{why}."


def _with_article(half: int) -> Phrase:
    return phrase("an {number}", number=half) if half in (8, 11) else phrase("a {number}", number=half)
