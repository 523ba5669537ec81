"""Reading the other hands from the choices that their players made.

Invariants:
- A player is taken to follow instinct and habit more or less, or else always to lay their heaviest tile;
  their moves tell which. No legal move makes a deal impossible.
- Instinct leads to its long suits and keeps a partner's open, so reading it is also reading signals.
"""

from math import exp
from typing import NamedTuple

from p2pdomino.bots.habits import Habits, habits_of, suit
from p2pdomino.bots.master.fast_state import FastState, Lay
from p2pdomino.bots.master.policy import Memory, Policy
from p2pdomino.bots.master.stakes import swing
from p2pdomino.rules import DRAW, Position

_HEAVIEST_FIRST = 0.2  # the share of players who play so, before any move is seen
# A lay that is this much worse, by instinct in swings or by habit in pips, is made e times less often.
# Together they foretell a searching player's moves much better than either does alone.
_SLACK, _SLACK_OF_HABIT = 0.14, 11
_WHIM = 0.05  # how often a player lays any tile that fits
_LONG_SUIT = 1.4  # each tile that could follow an opening makes it this much more likely
_CHOICES = 6  # how many of a player's last choices are weighed


class _Seen(NamedTuple):
    sketch: FastState
    made: Lay


class HandLikelihood(dict[int, float]):
    """How well each hand that one seat might hold now explains its choices."""

    def __init__(self, instinct: Policy, habits: Habits) -> None:
        self._habits = habits
        self.work = 0
        self.seen: list[_Seen] = []
        self.opening = 0  # the suits of a freely chosen opening tile, which no sketch shows
        self._instinct, self._slack = instinct, _SLACK * swing(instinct.ground.rules)

    def __missing__(self, hand: int) -> float:
        instinct, habits, held = self._instinct, self._habits, hand
        heavy, sound = _HEAVIEST_FIRST, 1 - _HEAVIEST_FIRST
        for sketch, made in self.seen[: -_CHOICES - 1 : -1]:
            held |= made.bit
            lays = instinct.ground.lays(sketch.spot, held & sketch.spot.fits)
            if made not in lays:
                lays = (*lays, made)
            self.work += len(lays)
            if len(lays) > 1:
                appeals = []
                for lay, worth in zip(lays, instinct.glance(sketch, held, lays), strict=True):
                    fixed, each, kin = habits[lay.move]
                    habit = fixed + each * (held & kin).bit_count() + habits.taste.point * lay.points
                    appeals.append(worth / self._slack + habit / _SLACK_OF_HABIT)
                best = max(appeals)
                odds = [exp(appeal - best) for appeal in appeals]
                sound *= _WHIM / len(lays) + (1 - _WHIM) * odds[lays.index(made)] / sum(odds)
                costs = [lay.cost for lay in lays]
                heavy *= (made.cost == max(costs)) / costs.count(made.cost)
        self[hand] = likelihood = heavy + sound * _LONG_SUIT ** (held & self.opening).bit_count()
        return likelihood


def recall(now: Position, instinct: Policy) -> tuple[Memory, list[HandLikelihood]]:
    """Replay the round, for what everyone remembers of it and what each seat's choices tell."""
    position, ground, memory = now.at_the_deal(), instinct.ground, Memory(now.players)
    tells = [HandLikelihood(instinct, habits_of(now, seat)) for seat in range(now.players)]
    for at, (seat, move) in enumerate(now.log):
        told, after_draw = tells[seat], position.log[-1:] == [(seat, DRAW)]
        if move is DRAW:
            # A tile that had to be drawn, and was laid at once, leaves the hand as it was.
            laid = [each.tile for who, each in now.log[at + 1 : at + 2] if who == seat]
            if DRAW in position.stage.besides or not any(laid):
                told.seen.clear()
                told.opening = 0
        elif move.tile is not None and not position.stage.only and not after_draw:
            if position.layout.ends:
                told.seen.append(_Seen(memory.sketch(position, ground), ground.lay_of(position, move)))
            else:
                told.opening = suit(ground.rules, move.touching) | suit(ground.rules, move.outward)
        memory.note(position, move)
        position.apply(move)
    return memory, tells
