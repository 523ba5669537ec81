"""Means and their 95% intervals.

- The unit of every interval is a deal, with all its rounds together: those rounds share their tiles, so
  they are not independent, and the luck that they share cancels.
- Results are summed as whole numbers, so an interval does not depend on how the work was split.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from statistics import NormalDist

_RISK = 0.05
_NORMAL = NormalDist().inv_cdf(1 - _RISK / 2)
_MOST_FREEDOM = 300  # Beyond it, mpmath's floats overflow.
_TUNED_FOR = 25  # The sequential test is at its best on a lead of 1 / sqrt(this) standard deviations.

Width = Callable[[int], float]
"""For a number of observations, how many standard errors an interval reaches to each side."""


@dataclass(frozen=True)
class Estimate:
    """A mean and its 95% interval."""

    mean: float
    low: float
    high: float


@cache
def student(count: int) -> float:
    """For a number of observations that was fixed beforehand."""
    from mpmath import fp  # Only a report needs it, so a worker starts without.

    freedom = count - 1
    if freedom < 1:
        return math.inf
    if freedom > _MOST_FREEDOM:
        return _NORMAL + (student(_MOST_FREEDOM + 1) - _NORMAL) * _MOST_FREEDOM / freedom

    def excess(t: float) -> float:
        return float(fp.betainc(freedom / 2, 0.5, 0, freedom / (freedom + t * t), regularized=True)) - _RISK

    return float(fp.findroot(excess, (_NORMAL, 13), solver="anderson", tol=1e-12))


def any_time(count: int) -> float:
    """Wide enough to hold after every observation at once, so a run may stop whenever it likes.

    This is the sequential t-test with a normal mixture over the effect size. With no true difference its
    Bayes factor is a martingale, so by Ville's inequality it ever reaches 1 / risk with at most that risk.
    """
    weight = count + _TUNED_FOR
    explained = (1 - (_RISK**2 * _TUNED_FOR / weight) ** (1 / count)) * weight / count
    return math.sqrt((count - 1) * explained / (1 - explained)) if explained < 1 else math.inf


@dataclass
class Sums:
    count: int = 0
    total: int = 0
    squares: int = 0

    def add(self, value: int) -> None:
        self.count += 1
        self.total += value
        self.squares += value * value

    def mean(self, scale: int, width: Width) -> Estimate:
        """Of the values, each divided by `scale`."""
        mean, reach = self.total / self.count / scale, width(self.count)
        margin = reach * self._error() / scale if reach < math.inf else math.inf
        return Estimate(mean, mean - margin, mean + margin)

    def share(self, scale: int, width: Width) -> Estimate:
        """Wilson's interval, which stays within 0 and 1, for as many trials as the spread is worth.

        Libraries take a whole number of trials and a fixed level, and this has neither.
        """
        mean, error = self.total / self.count / scale, self._error() / scale
        reach = _NORMAL if width is student and not error else width(self.count)
        if reach == math.inf:
            return Estimate(mean, 0.0, 1.0)
        pull = reach**2 / (mean * (1 - mean) / error**2 if error else self.count)
        centre = (mean + pull / 2) / (1 + pull)
        margin = math.sqrt(pull * mean * (1 - mean) + pull**2 / 4) / (1 + pull)
        return Estimate(mean, max(0.0, min(mean, centre - margin)), min(1.0, max(mean, centre + margin)))

    def log_odds(self, scale: int, width: Width) -> tuple[float, float]:
        """Of a share, with its margin. A deal won and a deal lost are added, to keep a sweep finite."""
        padded = replace(self)
        padded.add(0)
        padded.add(scale)
        share = padded.mean(scale, width)
        won, lost = share.mean, 1 - share.mean
        return math.log(won / lost), (share.high - won) / won / lost

    def _error(self) -> float:
        if self.count < 2:
            return 0.0
        return math.sqrt((self.count * self.squares - self.total**2) / (self.count - 1)) / self.count
