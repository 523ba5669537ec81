"""What a round's history proves about the hands.

Invariants:
- A hand is a row of places, one for each tile that it was dealt or drew, each with the tiles that it cannot
  have held. A pass or a draw speaks of the places there were then, and of the tiles that were still unplayed.
- A tile that is laid takes its place with it if all that could have held it are alike. Otherwise nobody knows
  which it left, so it stays in `laid`, and is dealt to one of the places like any other tile.
- So the ways of filling the places are, one for one, the deals that would have allowed this history.
- `ruled_out` follows from the rules and is certain. `doubted` and `choices` only make a hand less likely.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from p2pdomino.rules.moves import DRAW, Move
from p2pdomino.rules.play.position import Position
from p2pdomino.rules.tiles import bits_of, tiles_of


class Choice(NamedTuple):
    """A tile that a seat laid, and where things stood."""

    position: Position
    move: Move


@dataclass
class Clues:
    """All that is known about one hand, with its oldest place first."""

    ruled_out: list[int]
    doubted: list[int]  # tiles that would have fitted when the seat chose to draw or pass
    laid: list[int] = field(default_factory=list)  # in the order that they left
    choices: list[Choice] = field(default_factory=list)  # since its last draw, so from the hand that it has

    @property
    def lacks(self) -> int:
        """The tiles that the hand is known, or very likely, not to hold."""
        places = list(zip(self.ruled_out, self.doubted, strict=True))
        # An older place rules out all that a newer does, so giving up the oldest assumes the least.
        for bit in self.laid:
            del places[next((place for place, (never, _) in enumerate(places) if not never & bit), 0)]
        return places[-1][0] | places[-1][1] if places else 0


def gather(now: Position, *, choices: bool = False) -> list[Clues]:
    """Replay the round, and return the clues by seat."""
    position = now.at_the_deal()
    calls = now.plan.calls
    unanswered = bits_of(calls[: calls.index(now.opener.tile)] if now.opener else calls)
    clues = [Clues([unanswered] * count, [0] * count) for count in position.counts]
    for seat, move in now.log:
        if move.tile is None:
            _note_no_tile(clues[seat], position, move)
        else:
            _note_tile(clues[seat], position, move, move.tile.bit)
            if choices and seat != now.turn and not position.stage.only:
                clues[seat].choices.append(Choice(position.copy(), move))
        position.apply(move)
    return clues


def _note_no_tile(clues: Clues, position: Position, move: Move) -> None:
    if move not in position.stage.besides:
        fits = position.layable(position.playable, None)
        clues.ruled_out = [tiles | fits for tiles in clues.ruled_out]
    elif position.layout.ends:
        clues.doubted = [tiles | position.playable for tiles in clues.doubted]
    if move is DRAW:
        clues.ruled_out.append(sum(clues.laid))
        clues.doubted.append(0)
        clues.choices.clear()


def _note_tile(clues: Clues, position: Position, move: Move, bit: int) -> None:
    only, ruled_out, doubted = position.stage.only, clues.ruled_out, clues.doubted
    places = [place for place, tiles in enumerate(ruled_out) if not tiles & bit]
    if only == "drawn" or not places:
        places = [len(ruled_out) - 1]
    unplaced = position.unplayed | sum(clues.laid)
    if len({(ruled_out[place] & unplaced, doubted[place] & unplaced) for place in places}) > 1:
        clues.laid.append(bit)
    else:
        del ruled_out[places[0]], doubted[places[0]]
    if only == "heaviest":
        others = tiles_of(position.unplayed)
        preferred = bits_of(tile for tile in others if move not in position.moves_for(bit | tile.bit, None))
        clues.ruled_out = [tiles | preferred for tiles in ruled_out]
