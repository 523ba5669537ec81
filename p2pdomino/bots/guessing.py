"""Guessing the deal: the engine's sampler, with hands weighed by how well they explain the moves seen.

Invariants:
- A player is taken to be one of two kinds, and their moves tell which: one always lays their heaviest tile,
  and the other leans towards sound habits but may do anything. So no legal move makes a deal impossible.
"""

from collections.abc import Iterator, Sequence
from math import exp
from random import Random

from p2pdomino.bots.habits import habits_of
from p2pdomino.rules import Position
from p2pdomino.rules.play.evidence import Choice, Clues
from p2pdomino.rules.play.sampling import Sample, Sampler

_HEAVIEST_FIRST = 0.4  # the share of opponents who play so, before any move is seen
_SLACK = 5.0  # a move with this much less appeal is made e times less often
_WHIM = 0.02  # the chance that any move keeps, however poor it looks
_DOUBT = 0.1  # how often a player draws or passes by choice with a tile that fits
_CHOICES = 6  # how many of a player's last choices are weighed
_SWAPS = 0.7  # tried between two deals, for each tile in the other hands
_SETTLING = 5  # deals skipped after a fresh start
_WALK = 32  # deals between fresh starts


class _Likelihood(dict[int, float]):
    """How well each hand that a seat might hold now explains its choices."""

    def __init__(self, choices: Sequence[Choice], unseen: int, heaviest_first: float) -> None:
        self._heaviest_first = heaviest_first
        self._choices = []
        since = 0
        for position, made in reversed(choices[-_CHOICES:]):
            assert made.tile is not None and position.turn is not None
            since |= made.tile.bit
            habits = habits_of(position, position.turn)
            others = []
            for move in position.moves_for(unseen | since, None):
                if move.tile is not None and move is not made:
                    others.append(
                        (move.tile.bit, move.tile.weight - made.tile.weight, *habits.at(position, move))
                    )
            self._choices.append((since, habits.at(position, made), others))

    def __missing__(self, hand: int) -> float:
        heavy, sound = self._heaviest_first, 1 - self._heaviest_first
        for since, (fixed, each, kin), others in self._choices:
            held = hand | since
            made = fixed + each * (held & kin).bit_count()
            equals, odds = 1, 1.0
            for bit, heavier, fixed, each, kin in others:
                if held & bit:
                    odds += exp((fixed + each * (held & kin).bit_count() - made) / _SLACK)
                    if heavier > 0:
                        heavy = 0
                    elif not heavier:
                        equals += 1
            heavy /= equals
            sound *= _WHIM + (1 - _WHIM) / odds
        self[hand] = heavy + sound
        return heavy + sound


class Guesser:
    """Endless guesses for the seat in turn, which holds `hand`."""

    def __init__(self, position: Position, hand: int, clues: Sequence[Clues], chance: Random) -> None:
        assert position.turn is not None
        unseen, team = position.unplayed & ~hand, position.team_of(position.turn)
        likelihoods = [
            _Likelihood(known.choices, unseen, 0 if seat in team else _HEAVIEST_FIRST)
            if known.choices
            else None
            for seat, known in enumerate(clues)
        ]
        self._sampler = Sampler(position, position.turn, hand, clues, chance, likelihoods, _DOUBT)
        self.swaps = int(_SWAPS * self._sampler.in_hands) + 2

    def __iter__(self) -> Iterator[Sample]:
        return self._sampler.deals(self.swaps, _SETTLING, _WALK)
