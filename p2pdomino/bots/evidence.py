"""What a round's history tells one seat about the other hands.

Invariants:
- A hand is a row of places, oldest first, each with the tiles that it cannot hold. A pass or a draw speaks of
  the places there were then, and not of tiles drawn later, so an older place rules out all that a newer does.
- A tile that is laid leaves the oldest place that could have held it. That never rules out the true hand.
- `ruled_out` follows from the rules and is certain. `doubted` and `choices` only make a hand less likely.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from p2pdomino.rules import DRAW, Move, Position, View
from p2pdomino.rules.tiles import bits_of, tiles_of


class Choice(NamedTuple):
    """A tile that a seat laid, and where things stood."""

    position: Position
    move: Move


@dataclass
class Clues:
    """All that is known about one hand."""

    ruled_out: list[int]
    doubted: list[int]  # tiles that would have fitted when the seat chose to draw or pass
    choices: list[Choice] = field(default_factory=list)  # since its last draw, so from the hand that it has

    @property
    def lacks(self) -> int:
        """The tiles that the hand is known, or very likely, not to hold."""
        return self.ruled_out[-1] | self.doubted[-1] if self.ruled_out else 0


def position_of(view: View) -> Position:
    """The public position behind a view, as a copy that a bot may play on."""
    return view._position.copy()


def gather(view: View, *, choices: bool = False) -> list[Clues]:
    """Replay the round, and return the clues by seat."""
    now = position_of(view)
    dealt = now.counts
    for seat, move in now.log:
        dealt[seat] += (move.tile is not None) - (move is DRAW)
    position = Position(now.plan, now.starter, now.opener, dealt)

    calls = now.plan.calls
    unanswered = bits_of(calls[: calls.index(now.opener.tile)] if now.opener else calls)
    clues = [Clues([unanswered] * count, [0] * count) for count in dealt]
    for seat, move in now.log:
        if move.tile is None:
            _note_no_tile(clues[seat], position, move)
        else:
            _note_tile(clues[seat], position, move, move.tile.bit)
            if choices and seat != view.seat and not position.stage.only:
                clues[seat].choices.append(Choice(position.copy(), move))
        position.apply(move)
    return clues


def playable(position: Position) -> int:
    """The unplayed tiles that fit somewhere for the seat in turn."""
    fits = 0
    for end in position.layout.offered:
        fits |= end.fits
    return fits & position.unplayed


def _note_no_tile(clues: Clues, position: Position, move: Move) -> None:
    fits = playable(position)
    if move in position.stage.besides:
        clues.doubted = [tiles | fits for tiles in clues.doubted]
    else:
        fits = position.layable(fits, None)
        clues.ruled_out = [tiles | fits for tiles in clues.ruled_out]
    if move is DRAW:
        clues.ruled_out.append(0)
        clues.doubted.append(0)
        clues.choices.clear()


def _note_tile(clues: Clues, position: Position, move: Move, bit: int) -> None:
    only = position.stage.only
    for places in clues.ruled_out, clues.doubted:
        fitting = (place for place, tiles in enumerate(places) if not tiles & bit)
        del places[-1 if only == "drawn" else next(fitting, 0)]
    if only == "heaviest":
        others = tiles_of(position.unplayed)
        preferred = bits_of(tile for tile in others if move not in position.moves_for(bit | tile.bit, None))
        clues.ruled_out = [tiles | preferred for tiles in clues.ruled_out]
