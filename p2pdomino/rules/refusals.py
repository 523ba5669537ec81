"""Why a move was refused, in players' words. Nothing here decides whether it is."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from p2pdomino.rules.drawing import Stage
from p2pdomino.rules.ends import End
from p2pdomino.rules.moves import DRAW, PASS, IllegalMove, Move
from p2pdomino.rules.phrases import listed, quoted
from p2pdomino.rules.tiles import WILD, Tile, tiles_of

if TYPE_CHECKING:
    from p2pdomino.rules.position import Position

_MOST_EXAMPLES = 4


def round_over() -> IllegalMove:
    return IllegalMove("round_over", "The round is over.")


def not_your_turn() -> IllegalMove:
    return IllegalMove("not_your_turn", "It is not your turn.")


def ambiguous(tile: Tile, ways: Sequence[Move]) -> IllegalMove:
    return IllegalMove("ambiguous", f"{tile} can be laid in more than one way. Choose {listed(ways)}.")


def of_draw_or_pass(position: "Position", move: Move, legal: Sequence[Move]) -> IllegalMove:
    tiles = list(dict.fromkeys(way.tile for way in legal if way.tile))
    some = listed(tiles) if 0 < len(tiles) <= _MOST_EXAMPLES else "a tile"
    if not position.layout.ends and (tiles or not legal):
        return IllegalMove("must_play", f"You open the round: lay {some}.")
    if move is PASS:
        if not tiles:
            return IllegalMove("must_draw", "You must draw before you can pass.")
        if DRAW in legal:
            return IllegalMove("must_play", f"You cannot pass yet: lay {some}, or draw.")
    elif DRAW not in position.stage.otherwise:
        instead = [f"lay {some}"] * bool(tiles) + ["pass"] * (PASS in legal)
        return IllegalMove("no_draw", f"{_why_no_draw(position)}: {', or '.join(instead)}.")
    return IllegalMove("must_play", f"You can play, so you must: lay {some}.")


def _why_no_draw(position: "Position") -> str:
    if position.plan.rules._parts.drawing.limit == "none":
        return "Nobody draws in this game"
    if not position.boneyard:
        return "The boneyard is empty"
    if not position.drawable:
        return f"The last {position.boneyard} tiles are never drawn"
    return "You have laid a tile this turn" if position.stage is Stage.MAY_STOP else "You have drawn already"


def of_tile(position: "Position", tile: Tile, hand: int, drawn: Tile | None) -> IllegalMove:
    """For a tile that has no legal move at all."""
    if not hand & tile.bit:
        if tile not in position.plan.rules.tiles:
            return IllegalMove("not_held", f"This game's set has no {tile}.")
        if not position.unplayed & tile.bit:
            return IllegalMove("not_held", f"{tile} is already on the table.")
        return IllegalMove("not_held", f"You do not hold {tile}.")

    layable = position.layable(hand, drawn)
    if not layable & tile.bit:
        if position.stage.only == "drawn":
            return IllegalMove(
                "only_drawn", "After drawing you may lay only the tile that you drew, or pass."
            )
        if position.stage.only == "heaviest":
            message = f"You must open with your heaviest tile: {listed(tiles_of(layable))}."
        elif position.opener:
            message = f"You must open with {position.opener.tile}."
        else:
            message = f"Only {listed(position.plan.calls)} can open this round."
        return IllegalMove("wrong_opening", message)

    numbers = sorted({end.shows for end in position.layout.ends})
    need = (
        f"you need {listed(map(_a, numbers))}" if len(numbers) < 3 else f"you need one of {listed(numbers)}"
    )
    demand = position.layout.demand()
    problem = f"{tile} does not fit, and {demand}" if demand else f"{tile} fits no open end"
    return IllegalMove("no_fit", f"{problem}: {need}.")


def of_place(
    position: "Position", tile: Tile, where: str, ends: Sequence[End], ways: Sequence[Move], reversed_: bool
) -> IllegalMove:
    """For a tile that can be laid, but not on the `ends` asked for, or not that way round."""
    advice = f"Try {listed(ways[:_MOST_EXAMPLES])}."
    if reversed_:
        return IllegalMove("no_fit", f"{tile} does not go there that way round. {advice}")
    if ends:
        return IllegalMove(
            "no_fit", f"{tile} does not fit {ends[0].name}, which shows {ends[0].shows}. {advice}"
        )
    if not position.layout.ends:
        return IllegalMove("no_end", f"The first tile needs no end. {advice}")
    problem = f"No open end shows {int(where)}" if where.isdigit() else f"{quoted(where)} is not an open end"
    demand = position.layout.demand()
    return IllegalMove("no_end", f"{problem}: {demand}. {advice}" if demand else f"{problem}. {advice}")


def _a(half: int) -> str:
    return "any tile" if half == WILD else f"an {half}" if half in (8, 11) else f"a {half}"
