"""What a round's history proves about the hands.

Invariants:
- A hand is a row of slots, one for each tile that it was dealt or drew, each with the tiles that it cannot
  have held. A pass or a draw speaks of the slots there were then, and of the tiles that were still unplayed.
- A tile that is laid takes its slot with it if all that could have held it are alike. Otherwise nobody knows
  which it left, so it stays in `laid`, and is dealt to one of the slots like any other tile.
- So the ways of filling the slots are, one for one, the deals that would have allowed this history.
- `ruled_out` follows from the rules and is certain. `doubted` and `choices` only make a hand less likely.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from p2pdomino.rules.moves import DRAW, Move
from p2pdomino.rules.play.position import Position
from p2pdomino.rules.tiles import bits_of, tiles_of


class PastChoice(NamedTuple):
    """A tile that a seat chose to lay, and the position before it."""

    position: Position
    move: Move


@dataclass
class HandConstraints:
    """All that is known about one hand, with its oldest slot first."""

    ruled_out: list[int]
    doubted: list[int]  # tiles that would have fitted when the seat chose to draw or pass
    laid: list[int] = field(default_factory=list)  # in the order that they left
    choices: list[PastChoice] = field(default_factory=list)  # since its last draw, so from this hand

    @property
    def lacks(self) -> int:
        """The tiles that the hand is known, or very likely, not to hold."""
        slots = list(zip(self.ruled_out, self.doubted, strict=True))
        # An older slot rules out all that a newer does, so giving up the oldest assumes the least.
        for bit in self.laid:
            del slots[next((slot for slot, (never, _) in enumerate(slots) if not never & bit), 0)]
        return slots[-1][0] | slots[-1][1] if slots else 0


def infer_hands(now: Position, *, choices: bool = False) -> list[HandConstraints]:
    """Replay the round, and return the constraints by seat."""
    position = now.at_the_deal()
    calls = now.plan.calls
    uncalled = bits_of(calls[: calls.index(now.opener.tile)] if now.opener else calls)
    constraints = [HandConstraints([uncalled] * count, [0] * count) for count in position.counts]
    for seat, move in now.log:
        if move.tile is None:
            _note_no_tile(constraints[seat], position, move)
        else:
            _note_tile(constraints[seat], position, move)
            if choices and seat != now.turn and not position.stage.only:
                constraints[seat].choices.append(PastChoice(position.copy(), move))
        position.apply(move)
    return constraints


def _note_no_tile(constraints: HandConstraints, position: Position, move: Move) -> None:
    if move not in position.stage.besides:
        fits = position.layable(position.playable, None)
        constraints.ruled_out = [tiles | fits for tiles in constraints.ruled_out]
    elif position.layout.ends:
        constraints.doubted = [tiles | position.playable for tiles in constraints.doubted]
    if move is DRAW:
        constraints.ruled_out.append(sum(constraints.laid))
        constraints.doubted.append(0)
        constraints.choices.clear()


def _note_tile(constraints: HandConstraints, position: Position, move: Move) -> None:
    bit, only, ruled_out, doubted = move.bit, position.stage.only, constraints.ruled_out, constraints.doubted
    slots = [slot for slot, tiles in enumerate(ruled_out) if not tiles & bit]
    if only == "drawn" or not slots:
        slots = [len(ruled_out) - 1]
    unplaced = position.unplayed | sum(constraints.laid)
    if len({(ruled_out[slot] & unplaced, doubted[slot] & unplaced) for slot in slots}) > 1:
        constraints.laid.append(bit)
    else:
        del ruled_out[slots[0]], doubted[slots[0]]
    if only == "heaviest":
        others = tiles_of(position.unplayed)
        preferred = bits_of(tile for tile in others if move not in position.moves_for(bit | tile.bit, None))
        constraints.ruled_out = [tiles | preferred for tiles in ruled_out]
