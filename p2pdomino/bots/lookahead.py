"""What a move comes to on one guessed deal: played out by habit, or solved when the end is near.

Invariants:
- Every move is generated, applied and scored by the engine.
- `work` counts the moves made. It is the search's only clock, so a slow machine plays the same game.
"""

from collections import deque
from collections.abc import Sequence
from math import inf

from p2pdomino.bots.habits import Habits
from p2pdomino.rules import DRAW, Move, Position
from p2pdomino.rules.play.sampling import Sample
from p2pdomino.rules.play.settling import settle
from p2pdomino.rules.tiles import tiles_of

# What winning the round is worth besides its points, and reaching the target, where only winners score.
_WINS_IN_PIPS, _WINS_IN_POINTS = (12, 50), (0, 4)
_ENDGAME = 12  # unplayed tiles
_DEEPEST = 1200  # work for solving one move on one deal
_SETTLING = 5  # counting the hands takes about as long as this many moves


class TooDeep(Exception):
    """Solving a deal would take more work than was allowed."""


class Lookahead:
    """Looks ahead from a position, for the seat in turn and its partner."""

    def __init__(self, position: Position) -> None:
        assert position.turn is not None
        self.work = 0
        self._start, self._seat = position, position.turn
        self._rules = position.plan.rules
        self._round, self._match = _WINS_IN_PIPS if self._rules.parts.scoring.counts_pips else _WINS_IN_POINTS
        self._team = position.team_of(self._seat)
        self._rivals = [team[0] for team in self._rules.teams(position.players) if team != self._team]

    def play_out(self, move: Move, guess: Sample, habits: Sequence[Habits]) -> float:
        position, hands, rest = self._start.copy(), list(guess.hands), deque(guess.boneyard)
        moves_for, apply = position.moves_for, position.apply
        seat: int | None = self._seat
        drawn = None
        while seat is not None:
            if move.tile is not None:
                hands[seat] ^= move.tile.bit
            elif move is DRAW:
                # From opposite ends, so that our luck is the same whichever move is being tried.
                drawn = rest.pop() if seat == self._seat else rest.popleft()
                hands[seat] |= drawn.bit
            apply(move)
            if (seat := position.turn) is not None:
                moves = moves_for(hands[seat], drawn)
                move = habits[seat].choose(position, hands[seat], moves) if len(moves) > 1 else moves[0]
        self.work += len(position.log) - len(self._start.log)
        return self._worth(position, hands)

    @property
    def near_the_end(self) -> bool:
        """Whether `solve` applies, and is likely to finish."""
        start = self._start
        return len(self._rivals) == 1 and not start.drawable and start.unplayed.bit_count() <= _ENDGAME

    def solve(self, move: Move, guess: Sample) -> float:
        """The worth of a move with every hand face up and best play."""
        return self._alpha_beta(self._start.copy(), list(guess.hands), move, -inf, inf, self.work + _DEEPEST)

    def _alpha_beta(
        self, position: Position, hands: list[int], move: Move, low: float, high: float, limit: int
    ) -> float:
        moves: tuple[Move, ...] = (move,)
        seat = position.turn
        while len(moves) == 1 and seat is not None:
            if (tile := moves[0].tile) is not None:
                hands[seat] ^= tile.bit
            position.apply(moves[0])
            self.work += 1
            if (seat := position.turn) is not None:
                moves = position.moves_for(hands[seat], None)
        if seat is None:
            return self._worth(position, hands)
        if self.work > limit:
            raise TooDeep
        ours = seat in self._team
        for move in reversed(moves):  # Heavy tiles come last, and are best most often.
            self.work += 1
            worth = self._alpha_beta(position.copy(), hands.copy(), move, low, high, limit)
            low, high = (max(low, worth), high) if ours else (low, min(high, worth))
            if low >= high:
                break
        return low if ours else high

    def _worth(self, position: Position, hands: Sequence[int]) -> float:
        """By how much we did better than the rivals did on average."""
        self.work += _SETTLING
        result, rules = settle(position, tuple(map(tiles_of, hands))), self._rules
        worth = list(result.scores)
        if not rules.lowest_wins:
            target, totals = rules.target or inf, position.plan.totals
            for seat in result.winners:
                worth[seat] += self._round + self._match * (totals[seat] + result.scores[seat] >= target)
        lead = worth[self._seat] - sum([worth[seat] for seat in self._rivals]) / len(self._rivals)
        return -lead if rules.lowest_wins else lead
