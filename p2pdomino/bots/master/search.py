"""The race between moves, which `master` runs to choose one and the coach to judge them.

Invariants:
- It is given a view and a source of chance, and nothing else.
- All moves in the race are tried on the same deals, and two moves are compared on the deals that both had.
- Deals that follow each other in the walk are alike, so noise is measured between heats, not between deals.
- The glance counts as much as `_TRUST` heats: it decides when the deals do not.
"""

from collections import Counter
from collections.abc import Iterator
from math import sqrt
from random import Random
from typing import NamedTuple

from p2pdomino.bots.guessing import Guesser
from p2pdomino.bots.habits import position_of
from p2pdomino.bots.lookahead import TooDeep
from p2pdomino.bots.master.policy import Memory, instinct_for
from p2pdomino.bots.master.reading import HandLikelihood, recall
from p2pdomino.bots.master.stakes import swing
from p2pdomino.bots.master.trials import Trials
from p2pdomino.bots.steady import rate_moves
from p2pdomino.rules import Move, View
from p2pdomino.rules.play.evidence import gather
from p2pdomino.rules.play.sampling import Sample, Sampler
from p2pdomino.rules.tiles import bits_of

WORK = 120_000
_CANDIDATES, _WAYS = 6, 3  # moves in the race, and of those with one tile
_HEAT, _FEWEST_HEATS, _MOST_HEATS = 8, 6, 250
_TRUST = 5
_CLEARLY, _BEYOND_DOUBT = 2.0, 2.5  # standard errors
# In swings: a gap that is not worth finding, a needless draw, and a pip of steady's rating.
_TRIFLE, _IDLE, _A_PIP = 0.008, 0.2, 0.012
_SWAPS, _SETTLING, _WALK = 7, 20, 128  # they mean what they do in `guessing`
_DOUBT = 0.1


class Gap(NamedTuple):
    """By how many points one move is better than another, and the standard error of that."""

    points: float
    noise: float

    def straddles(self, bar: float) -> bool:
        return abs(self.points - bar) < _BEYOND_DOUBT * self.noise


class Inquiry(NamedTuple):
    """Does this move lose more than `bar` points? While that is in doubt, the race may go into overtime."""

    move: Move
    bar: float
    overtime: int


class MoveSearch:
    def __init__(self, view: View, chance: Random) -> None:
        self._view, self._chance = view, chance
        self._position = position = position_of(view)
        self._hand = bits_of(view.hand)
        self.swing = swing(view.rules)
        self._instinct = instinct = instinct_for(view.rules, view.players)
        self._clues = gather(position, choices=instinct is None)
        self._memory, self._tells = (
            recall(position, instinct) if instinct else (Memory(0), list[HandLikelihood]())
        )
        self._trials = Trials(position, self._hand, instinct, self._memory)
        self._glances = self._glance()
        self._heats: dict[Move, list[float]] = {}
        self._guessing = 0

    def best(self) -> Move:
        return self.race(self.promising(), self.budget)

    @property
    def budget(self) -> int:
        """For one move. With a larger set, each unit of work takes longer."""
        return WORK * 2 // 3 if self._view.rules.has_large_set else WORK

    def glance_loss(self, move: Move) -> float:
        """What a move seems to give away, without any search."""
        return max(self._glances.values()) - self._glances[move]

    def promising(self) -> list[Move]:
        """The moves that look best, best first."""
        ways, found = Counter[object](), []
        for move in sorted(self._glances, key=self._glances.__getitem__, reverse=True):
            ways[move.tile] += 1
            if ways[move.tile] <= _WAYS:
                found.append(move)
        return found[:_CANDIDATES]

    def race(self, moves: list[Move], work: int, inquiry: Inquiry | None = None) -> Move:
        """The best of the moves."""
        try:
            return self._race(moves, work, inquiry)
        except TooDeep:
            self._trials.stop_solving(self._chance)
            return self._race(moves, self._work + work // 2, inquiry)

    def gap(self, move: Move, other: Move) -> Gap:
        """Between two moves that have raced."""
        gaps = [one - two for one, two in zip(self._heats[move], self._heats[other], strict=False)]
        count, mean = len(gaps), sum(gaps) / len(gaps)
        if self._exact:
            return Gap(mean, 0)
        # A few heats can agree by chance, so they start from a usual spread.
        variance = (sum([(gap - mean) ** 2 for gap in gaps]) + self.swing**2 / _HEAT / 2) / count
        trust = _TRUST / 5 if self._trials.solving else _TRUST
        glance = self._glances[move] - self._glances[other]
        return Gap((count * mean + trust * glance) / (count + trust), sqrt(variance / (count + trust)))

    @property
    def _exact(self) -> bool:
        return self._trials.face_up and self._trials.solving

    def _race(self, moves: list[Move], work: int, inquiry: Inquiry | None) -> Move:
        self._heats = {move: [] for move in moves}
        guesses, worth, leader = self._guesses(), self._trials.worth, moves[0]
        trifle = inquiry.bar / 4 if inquiry else _TRIFLE * self.swing
        for heat in range(1, _MOST_HEATS + 1):
            deals = [next(guesses) for _ in range(_HEAT)]
            for move in moves:
                self._heats[move].append(sum([worth(move, deal) for deal in deals]) / _HEAT)
            spent = self._exact or self._work >= work
            if not spent and (heat < _FEWEST_HEATS or heat % 2):
                continue
            leader = max(moves, key=lambda move: self.gap(move, moves[0]).points)
            gaps = {move: self.gap(leader, move) for move in moves if move is not leader}
            moves = [
                leader,
                *(move for move, gap in gaps.items() if gap.points + trifle < _CLEARLY * gap.noise),
            ]
            if inquiry and inquiry.move in gaps and gaps[inquiry.move].straddles(inquiry.bar):
                moves += [inquiry.move] * (inquiry.move not in moves)
                spent = self._work >= work + inquiry.overtime
            if spent or len(moves) == 1:
                break
        return leader

    @property
    def _work(self) -> int:
        return self._trials.work + self._guessing + sum(told.work for told in self._tells)

    def _glance(self) -> dict[Move, float]:
        view, position, instinct = self._view, self._position, self._instinct
        laying = [move for move in view.legal_moves if move.tile]
        if not (instinct and laying and view.ends):
            ratings = rate_moves(view, self._clues)
            best = max(ratings.values())
            return {move: max(_A_PIP * (rated - best), -1) * self.swing for move, rated in ratings.items()}
        lays = [instinct.ground.lay_of(position, move) for move in laying]
        worths = instinct.glance(self._memory.sketch(position, instinct.ground), self._hand, lays)
        idle = min(worths) - _IDLE * self.swing
        return dict.fromkeys(view.legal_moves, idle) | dict(zip(laying, worths, strict=True))

    def _guesses(self) -> Iterator[Sample]:
        position, seat = self._position, self._position.turn
        if self._instinct is None:
            guesser = Guesser(position, self._hand, self._clues, self._chance)
            deals, work = iter(guesser), guesser.swaps
        else:
            tells = [
                told if at != seat and (told.seen or told.opening) else None
                for at, told in enumerate(self._tells)
            ]
            sampler = Sampler(position, seat, self._hand, self._clues, self._chance, tells, _DOUBT)
            deals, work = sampler.deals(_SWAPS, _SETTLING, _WALK), _SWAPS + position.drawable // 5
        for deal in deals:
            self._guessing += work
            yield deal
