"""What a lay is worth at a glance, in points, and a round played out by that alone.

Invariants:
- A glance sees one hand and public facts, so nobody in a playout peeks.
- `scripts/train_master.py` makes the weights. A game has one row for every moment, and one more to add for
  each of `PHASES` that holds.
- The last hands are counted by the engine. A test plays sketches beside the engine, move by move.
"""

import json
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from operator import mul
from random import Random

from p2pdomino.bots.habits import suit
from p2pdomino.bots.master.arms import Arms
from p2pdomino.bots.master.branches import Branches
from p2pdomino.bots.master.fast_state import FastState, Ground, Lay
from p2pdomino.rules import DRAW, Move, Position, Result, Rules
from p2pdomino.rules.layouts.cross import CountedEnds
from p2pdomino.rules.layouts.line import TwoEnds
from p2pdomino.rules.layouts.tree import Branching
from p2pdomino.rules.play.settling import settle
from p2pdomino.rules.tiles import tiles_of

PHASES = ("three tiles or fewer", "six or more", "the next or last player has two or fewer", "tiles to draw")
GROUNDS: dict[type, type[Ground]] = {TwoEnds: Arms, CountedEnds: Arms, Branching: Branches}
_WOBBLE = 0.15
_SETTLING = 4  # counting the hands takes about as long as glancing at this many lays

Weights = Sequence[Sequence[float]]


def phase_of(sketch: FastState) -> int:
    """A bit for each of `PHASES`."""
    counts, seat = sketch.counts, sketch.turn
    pressed = counts[seat - 1] < 3 or counts[seat + 1 - len(counts)] < 3
    return (counts[seat] < 4) + 2 * (counts[seat] > 5) + 4 * pressed + 8 * (sketch.drawable > 0)


class Policy:
    def __init__(self, ground: Ground, weights: Weights) -> None:
        self.ground = ground
        always, *extras = weights
        self._weights = []
        for phase in range(1 << len(PHASES)):
            rows = [row for place, row in enumerate(extras) if phase >> place & 1]
            self._weights.append(tuple(map(sum, zip(always, *rows, strict=True))))

    def glance(self, sketch: FastState, hand: int, lays: Sequence[Lay]) -> list[float]:
        weights = self._weights[phase_of(sketch)]
        return [sum(map(mul, weights, row)) for row in self.ground.traits(sketch, hand, lays)]


def instinct_for(rules: Rules, players: int) -> Policy | None:
    """None where a sketch would not follow the rules: on trains, and where a round outlasts a hand."""
    outlasts = rules.parts.whole_team_out and len(rules.teams(players)) < players
    return None if outlasts or rules.game not in _learnt() else _instinct(rules)


@lru_cache(maxsize=4)
def _instinct(rules: Rules) -> Policy:
    return Policy(GROUNDS[type(rules.parts.shape)](rules), _learnt()[rules.game])


@cache
def _learnt() -> dict[str, Weights]:
    return dict(json.loads(files(__package__).joinpath("weights.json").read_bytes()))


class Memory:
    """What a sketch remembers of a round's moves."""

    def __init__(self, players: int) -> None:
        self.lacks, self.led = [0] * players, [0] * players

    def note(self, position: Position, move: Move) -> None:
        """Call it before the move is applied."""
        seat = position.turn
        assert seat is not None
        if move.tile is not None:
            self.led[seat] |= suit(position.plan.rules, move.outward)
        elif position.layout.ends:
            drew = position.log[-1:] == [(seat, DRAW)]
            self.lacks[seat] = position.playable | (0 if drew else self.lacks[seat])

    def copy(self) -> "Memory":
        twin = Memory(0)
        twin.lacks, twin.led = self.lacks.copy(), self.led.copy()
        return twin

    def sketch(self, position: Position, ground: Ground) -> FastState:
        return FastState(position, ground.spot_of(position.layout), self.lacks, self.led)


class Playout:
    """Plays sketches of one round to their end. `work` counts turns and lays looked at."""

    def __init__(self, instinct: Policy, position: Position, seat: int) -> None:
        self.work = 0
        self.wobble: Random | None = None  # makes some lays by chance, where one deal must give many games
        self._instinct, self._seat = instinct, seat
        self._end = position.copy()
        self._opening = position.log[:1]
        self._rules = rules = position.plan.rules
        self._parts = rules.parts

    def finish(self, sketch: FastState) -> Result:
        while not (result := self.turn(sketch)):
            pass
        return result

    def turn(self, sketch: FastState) -> Result | None:
        seat = sketch.turn
        self.work += 1
        if not (playable := sketch.hands[seat] & sketch.spot.fits or self._draw(sketch)):
            sketch.passes += 1
            sketch.moves += 1
            sketch.turn = (seat + 1) % len(sketch.hands)
            blocked = sketch.passes >= len(sketch.hands) and not sketch.drawable
            return self._settle(sketch, (seat - sketch.passes) % len(sketch.hands), None) if blocked else None
        lays = self._instinct.ground.lays(sketch.spot, playable)
        if len(lays) == 1:
            return self.lay(sketch, lays[0])
        if self.wobble and self.wobble.random() < _WOBBLE:
            return self.lay(sketch, self.wobble.choice(lays))
        self.work += len(lays)
        worths = self._instinct.glance(sketch, sketch.hands[seat], lays)
        return self.lay(sketch, lays[worths.index(max(worths))])

    def _draw(self, sketch: FastState) -> int:
        seat, fits = sketch.turn, sketch.spot.fits
        sketch.lacks[seat] |= fits
        while sketch.drawable:
            # From opposite ends, so that our luck is the same whichever move is being tried.
            bit = sketch.rest.pop(-(seat == self._seat))
            sketch.hands[seat] |= bit
            sketch.counts[seat] += 1
            sketch.drawable -= 1
            sketch.moves += 1
            if bit & fits:
                return bit
            sketch.lacks[seat] = fits
            if self._parts.drawing.limit == "one":
                break
        return 0

    def lay(self, sketch: FastState, lay: Lay) -> Result | None:
        seat, parts = sketch.turn, self._parts
        sketch.hands[seat] = hand = sketch.hands[seat] ^ lay.bit
        sketch.counts[seat] -= 1
        sketch.unplayed = unplayed = sketch.unplayed ^ lay.bit
        sketch.led[seat] |= lay.opened
        sketch.spot = spot = self._instinct.ground.after(sketch.spot, lay, unplayed)
        if parts.in_play and (lay.points or sketch.passes or not hand) and self._pay(sketch, not hand):
            return self._settle(sketch, seat, lay, cut_short=True)
        sketch.passes = 0
        sketch.moves += 1
        if not hand or not (unplayed & spot.fits or (parts.drawing.drains and sketch.drawable)):
            return self._settle(sketch, seat, lay)
        sketch.turn = (seat + 1) % len(sketch.hands)
        return None

    def _pay(self, sketch: FastState, out: bool) -> bool:
        """Whether that reaches the target."""
        in_play, layout = self._parts.in_play, self._instinct.ground.layout_of(sketch.spot)
        assert in_play is not None and layout is not None
        points = sum([each[1] for each in in_play.earned(layout, sketch.moves, sketch.passes, out)])
        seat, target = sketch.turn, self._rules.target
        total = self._end.plan.totals[seat] + sketch.scores[seat] + points
        if not points or (target is not None and not self._parts.finish.pays(total, target)):
            return False
        team = self._end.team_of(seat)
        sketch.scores = tuple([score + points * (at in team) for at, score in enumerate(sketch.scores)])
        return target is not None and total >= target

    def _settle(self, sketch: FastState, closer: int, lay: Lay | None, *, cut_short: bool = False) -> Result:
        self.work += _SETTLING
        end = self._end
        end.log = [*self._opening, (closer, lay.move if lay else Move(0, 0))]
        end.layout = self._instinct.ground.layout_of(sketch.spot) or end.layout
        end.scores, end.unplayed = sketch.scores, sketch.unplayed
        end.cut_short, end.went_out = cut_short, not sketch.hands[closer]
        return settle(end, tuple(map(tiles_of, sketch.hands)))
