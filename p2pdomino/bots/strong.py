"""`strong`: determinized Monte Carlo search, as a race between the best few moves (successive elimination).

Invariants:
- Every move still in the race is tried on the same deals, so that the luck of a deal cancels between them.
- `steady`'s rating is a prior worth a few deals: it decides when the samples do not.
- A move leaves the race once it is clearly behind. The search ends when one is left or the work is spent.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from itertools import count
from math import sqrt
from random import Random

from p2pdomino.bots.determinization import Determinizer
from p2pdomino.bots.lookahead import Lookahead, TooDeep
from p2pdomino.bots.runs import heuristics_after
from p2pdomino.bots.steady import rate_moves
from p2pdomino.rules import Move, View
from p2pdomino.rules.play.inference import infer_hands
from p2pdomino.rules.play.sampling import Sample

_WORK = 20_000  # moves looked at for one decision
_CANDIDATES = 6
_BATCH = 16  # deals between two rounds of elimination
_MOST_DEALS = 320
_Z_TO_DROP = 2.0  # standard errors
_PRIOR_WEIGHT = 0.5  # for each pip of rating, in standard deviations of one deal

_Values = dict[Move, list[float]]  # of each move, deal by deal


def strong(view: View, rng: Random) -> Move:
    position, hand = view.position.copy(), view.hand_bits
    constraints = infer_hands(position, choices=True)
    rated = sorted(rate_moves(view, constraints).items(), key=lambda rated: -rated[1])
    ratings = dict(rated[:_CANDIDATES])
    determinizer, lookahead = Determinizer(position, hand, constraints, rng), Lookahead(position)
    if lookahead.near_the_end:
        with suppress(TooDeep):
            return _race(ratings, determinizer, lookahead, lookahead.solve)
    heuristics = {move: heuristics_after(position, hand, move) for move in ratings}
    return _race(
        ratings, determinizer, lookahead, lambda move, deal: lookahead.rollout(move, deal, heuristics[move])
    )


def _race(
    ratings: dict[Move, float],
    determinizer: Determinizer,
    lookahead: Lookahead,
    simulate: Callable[[Move, Sample], float],
) -> Move:
    simulate = cache(simulate)  # Late in a round the same few deals come up again and again.
    values: _Values = {move: [] for move in ratings}
    deals = iter(determinizer)
    for sampled in count(1):
        deal = next(deals)
        lookahead.work += determinizer.thinning
        for move, row in values.items():
            row.append(simulate(move, deal))
        spent = lookahead.work >= _WORK or sampled == _MOST_DEALS
        if spent or sampled % _BATCH == 0:
            leader, values = _survivors(values, ratings)
            if spent or len(values) == 1:
                break
    return leader


def _survivors(values: _Values, ratings: dict[Move, float]) -> tuple[Move, _Values]:
    """The leader, and the moves that stay in the race. Of equals, the first leads, as it is rated highest."""
    first, *others = values.values()
    stdev = sum(_paired_stdev(first, row) for row in others) / len(others)
    totals = {move: sum(row) + _PRIOR_WEIGHT * stdev * ratings[move] for move, row in values.items()}
    leader = max(totals, key=totals.__getitem__)
    margin = _Z_TO_DROP * sqrt(len(first))
    margins = {move: margin * _paired_stdev(values[leader], row) for move, row in values.items()}
    return leader, {move: values[move] for move in values if totals[leader] - totals[move] <= margins[move]}


def _paired_stdev(ones: list[float], others: list[float]) -> float:
    """The standard deviation of the difference between two moves on one deal."""
    gaps = [one - other for one, other in zip(ones, others, strict=True)]
    mean = sum(gaps) / len(gaps)
    return sqrt(sum([(gap - mean) ** 2 for gap in gaps]) / len(gaps))
