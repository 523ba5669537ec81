"""Means and their 95% intervals.

- The unit of every interval is a deal, with all its rounds together: those rounds share their tiles, so
  they are not independent, and the luck that they share cancels.
- Results are summed as whole numbers, so an interval does not depend on how the work was split.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from statistics import NormalDist

_ALPHA = 0.05
_NORMAL = NormalDist().inv_cdf(1 - _ALPHA / 2)
# Student's t for `_ALPHA`, by degrees of freedom, where they are too few for the expansion.
_T_TABLE = (math.inf, 12.70620, 4.30265, 3.18245, 2.77645, 2.57058, 2.44691, 2.36462, 2.30600, 2.26216)
_TUNED_FOR = 25  # The sequential test is at its best on a lead of 1 / sqrt(this) standard deviations.

CriticalValue = Callable[[int], float]
"""For a number of observations, how many standard errors an interval reaches to each side."""


@dataclass(frozen=True)
class Estimate:
    """A mean and its 95% interval."""

    mean: float
    low: float
    high: float


def student_t(count: int) -> float:
    """The two-sided t quantile, for a number of observations that was fixed beforehand."""
    freedom, z = count - 1, _NORMAL
    if freedom < len(_T_TABLE):
        return _T_TABLE[max(freedom, 0)]
    # The Cornish-Fisher expansion (Abramowitz and Stegun, 26.7.5). Past the table, it is within 0.00002.
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return sum(term / math.pow(freedom, power) for power, term in enumerate(terms))


def anytime_valid(count: int) -> float:
    """For a confidence sequence, which holds after every observation at once, so a run may stop at any time.

    This is the sequential t-test with a normal mixture over the effect size. With no true difference its
    Bayes factor is a martingale, so by Ville's inequality P(it ever reaches 1 / alpha) <= alpha.
    """
    weight = count + _TUNED_FOR
    r_squared = (1 - (_ALPHA**2 * _TUNED_FOR / weight) ** (1 / count)) * weight / count
    return math.sqrt((count - 1) * r_squared / (1 - r_squared)) if r_squared < 1 else math.inf


@dataclass
class Sums:
    count: int = 0
    total: int = 0
    squares: int = 0

    def add(self, value: int) -> None:
        self.count += 1
        self.total += value
        self.squares += value * value

    def mean(self, scale: int, critical_value: CriticalValue) -> Estimate:
        """Of the values, each divided by `scale`."""
        mean, critical = self.total / self.count / scale, critical_value(self.count)
        margin = critical * self._error() / scale if critical < math.inf else math.inf
        return Estimate(mean, mean - margin, mean + margin)

    def share(self, scale: int, critical_value: CriticalValue) -> Estimate:
        """Wilson's interval, which stays within 0 and 1, for the effective sample size.

        Libraries take a whole number of trials and a fixed level, and this has neither.
        """
        mean, error = self.total / self.count / scale, self._error() / scale
        critical = _NORMAL if critical_value is student_t and not error else critical_value(self.count)
        if critical == math.inf:
            return Estimate(mean, 0.0, 1.0)
        pull = critical**2 / (mean * (1 - mean) / error**2 if error else self.count)
        centre = (mean + pull / 2) / (1 + pull)
        margin = math.sqrt(pull * mean * (1 - mean) + pull**2 / 4) / (1 + pull)
        return Estimate(mean, max(0.0, min(mean, centre - margin)), min(1.0, max(mean, centre + margin)))

    def log_odds(self, scale: int, critical_value: CriticalValue) -> tuple[float, float]:
        """Of a share, with its margin. A deal won and a deal lost are added, to keep a sweep finite."""
        padded = replace(self)
        padded.add(0)
        padded.add(scale)
        share = padded.mean(scale, critical_value)
        won, lost = share.mean, 1 - share.mean
        return math.log(won / lost), (share.high - won) / won / lost

    def _error(self) -> float:
        if self.count < 2:
            return 0.0
        return math.sqrt((self.count * self.squares - self.total**2) / (self.count - 1)) / self.count
