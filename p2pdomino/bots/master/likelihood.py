"""Opponent modelling: how likely a player's past choices are, for each hand that they might hold.

Invariants:
- A player is modelled as a mixture of two kinds: one follows a softmax of the policy and the heuristic, and
  the other always lays their heaviest tile. No legal move makes a deal impossible.
- The policy leads to its long suits and keeps a partner's open, so this also reads a partner's signals.
"""

from math import exp

from p2pdomino.bots.heuristic import Heuristic, heuristic_for, suit
from p2pdomino.bots.master.fast_state import FastState, Lay
from p2pdomino.bots.master.policy import Policy, SuitMemory
from p2pdomino.bots.master.utility import swing
from p2pdomino.rules import DRAW, Position

_HEAVIEST_FIRST = 0.2  # the share of players who play so, before any move is seen
# Softmax temperatures: the policy's in swings, and the heuristic's in pips. Together the two predict a
# searching player's moves much better than either does alone.
_TEMPERATURE, _HEURISTIC_TEMPERATURE = 0.14, 11
_EPSILON = 0.05  # how often a player lays any tile that fits
_LONG_SUIT = 1.4  # each tile that could follow an opening makes it this much more likely
_LAST_CHOICES = 6  # how many of a player's last choices are weighed


class HandLikelihood(dict[int, float]):
    """The likelihood of one seat's past choices, for each hand that it might hold now."""

    def __init__(self, policy: Policy, heuristic: Heuristic) -> None:
        self._heuristic = heuristic
        self.work = 0
        self.seen: list[tuple[FastState, Lay]] = []  # each choice, and the state before it
        self.opening = 0  # the suits of a freely chosen opening tile, which has no fast state
        self._policy, self._temperature = policy, _TEMPERATURE * swing(policy.model.rules)

    def __missing__(self, hand: int) -> float:
        policy, heuristic, held = self._policy, self._heuristic, hand
        heavy, sound, per_point = _HEAVIEST_FIRST, 1 - _HEAVIEST_FIRST, heuristic.coefficients.point
        for state, made in self.seen[: -_LAST_CHOICES - 1 : -1]:
            held |= made.bit
            lays = policy.model.lays(state.board, held & state.board.fits)
            if made not in lays:
                lays = (*lays, made)
            self.work += len(lays)
            if len(lays) > 1:
                logits = []
                for lay, value in zip(lays, policy.evaluate(state, held, lays), strict=True):
                    base, per_tile, related = heuristic[lay.move]
                    pips = base + per_tile * (held & related).bit_count() + per_point * lay.points
                    logits.append(value / self._temperature + pips / _HEURISTIC_TEMPERATURE)
                best = max(logits)
                odds = [exp(logit - best) for logit in logits]
                sound *= _EPSILON / len(lays) + (1 - _EPSILON) * odds[lays.index(made)] / sum(odds)
                costs = [lay.cost for lay in lays]
                heavy *= (made.cost == max(costs)) / costs.count(made.cost)
        self[hand] = likelihood = heavy + sound * _LONG_SUIT ** (held & self.opening).bit_count()
        return likelihood


def replay_choices(now: Position, policy: Policy) -> tuple[SuitMemory, list[HandLikelihood]]:
    """Replay the round, for its suit memory and each seat's likelihood."""
    position, model, memory = now.at_the_deal(), policy.model, SuitMemory(now.players)
    likelihoods = [HandLikelihood(policy, heuristic_for(now, seat)) for seat in range(now.players)]
    for at, (seat, move) in enumerate(now.log):
        own, after_draw = likelihoods[seat], position.log[-1:] == [(seat, DRAW)]
        if move is DRAW:
            # A tile that had to be drawn, and was laid at once, leaves the hand as it was.
            laid = [each.tile for who, each in now.log[at + 1 : at + 2] if who == seat]
            if DRAW in position.stage.besides or not any(laid):
                own.seen.clear()
                own.opening = 0
        elif move.tile is not None and not position.stage.only and not after_draw:
            if position.layout.ends:
                own.seen.append((memory.fast_state(position, model), model.lay_of(position, move)))
            else:
                own.opening = suit(model.rules, move.touching) | suit(model.rules, move.outward)
        memory.note(position, move)
        position.apply(move)
    return memory, likelihoods
