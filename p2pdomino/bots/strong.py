"""The search: try the promising moves on many guessed deals, and keep the one that does best.

Invariants:
- Every move still in the race is tried on the same deals, so that the luck of a deal cancels between them.
- `steady`'s rating is a head start worth a few deals: it decides when the deals do not.
- A move leaves the race once it is clearly behind. The search ends when one is left or the work is spent.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from itertools import count
from math import sqrt
from random import Random

from p2pdomino.bots.guessing import Guesser
from p2pdomino.bots.habits import position_of
from p2pdomino.bots.lookahead import Lookahead, TooDeep
from p2pdomino.bots.runs import habits_after
from p2pdomino.bots.steady import rate_moves
from p2pdomino.rules import Move, View
from p2pdomino.rules.play.evidence import gather
from p2pdomino.rules.play.sampling import Sample
from p2pdomino.rules.tiles import bits_of

_WORK = 20_000  # moves looked at for one decision
_CANDIDATES = 6
_HEAT = 16  # deals between two looks at the race
_MOST_DEALS = 320
_CLEARLY = 2.0  # standard errors
_HEAD_START = 0.5  # for each pip of rating, in standard deviations of one deal


def strong(view: View, chance: Random) -> Move:
    position, hand = position_of(view), bits_of(view.hand)
    clues = gather(position, choices=True)
    rated = sorted(rate_moves(view, clues).items(), key=lambda rated: -rated[1])
    ratings = dict(rated[:_CANDIDATES])
    guesser, ahead = Guesser(position, hand, clues, chance), Lookahead(position)
    if ahead.near_the_end:
        with suppress(TooDeep):
            return _race(ratings, guesser, ahead, ahead.solve)
    habits = {move: habits_after(position, hand, move) for move in ratings}
    return _race(ratings, guesser, ahead, lambda move, guess: ahead.play_out(move, guess, habits[move]))


def _race(
    ratings: dict[Move, float], guesser: Guesser, ahead: Lookahead, trial: Callable[[Move, Sample], float]
) -> Move:
    trial = cache(trial)  # Late in a round the same few deals come up again and again.
    worths: dict[Move, list[float]] = {move: [] for move in ratings}
    guesses = iter(guesser)
    for deals in count(1):
        guess = next(guesses)
        ahead.work += guesser.swaps
        for move, row in worths.items():
            row.append(trial(move, guess))
        spent = ahead.work >= _WORK or deals == _MOST_DEALS
        if spent or deals % _HEAT == 0:
            leader, worths = _standings(worths, ratings)
            if spent or len(worths) == 1:
                break
    return leader


def _standings(
    worths: dict[Move, list[float]], ratings: dict[Move, float]
) -> tuple[Move, dict[Move, list[float]]]:
    """The leader, and the moves that stay in the race. Of equals, the first leads, as it is rated highest."""
    first, *others = worths.values()
    spread = sum(_spread(first, row) for row in others) / len(others)
    totals = {move: sum(row) + _HEAD_START * spread * ratings[move] for move, row in worths.items()}
    leader = max(totals, key=totals.__getitem__)
    margin = _CLEARLY * sqrt(len(first))
    return leader, {
        move: row
        for move, row in worths.items()
        if totals[leader] - totals[move] <= margin * _spread(worths[leader], row)
    }


def _spread(ones: list[float], others: list[float]) -> float:
    """The standard deviation of the difference between two moves on one deal."""
    gaps = [one - other for one, other in zip(ones, others, strict=True)]
    mean = sum(gaps) / len(gaps)
    return sqrt(sum([(gap - mean) ** 2 for gap in gaps]) / len(gaps))
