"""What an arena found, and the sums behind it.

- The unit of every interval is a deal, with all its rounds together: those rounds share their tiles, so
  they are not independent, and the luck that they share cancels.
- Results are summed as whole numbers, so a report does not depend on how the work was split.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

_Z = 1.959964
_STUDENT = (12.706, 4.303, 3.182, 2.776)  # 95%, for one to four degrees of freedom


@dataclass(frozen=True)
class Estimate:
    """A mean and its 95% interval."""

    mean: float
    low: float
    high: float


@dataclass(frozen=True)
class Standing:
    """How one bot did. Times are CPU seconds, and are left out when reports are compared."""

    name: str
    won: Estimate
    """The share of rounds won, from 0 to 1. A shared win counts; a round that nobody wins does not."""
    points: Estimate
    """Points a round, as the game scores them."""
    lead: Estimate
    """Points a round better than its rivals' mean: above zero is good, even where points are penalties."""
    move_seconds: float = field(compare=False)
    move_seconds_p99: float = field(compare=False)


@dataclass(frozen=True)
class Report:
    """The standings, in the order that the bots were given. `str()` makes a table of them."""

    game: str
    seed: int
    deals: int
    rounds: int
    standings: tuple[Standing, ...]

    def __str__(self) -> str:
        rows = [("bot", "rounds won", "points a round", "lead a round", "ms a move", "p99")]
        rows += [_row(standing) for standing in self.standings]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        table = ["   ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
        deals = f"{self.deals:,} deal{'s' * (self.deals != 1)}"
        title = f"{self.game}: {deals}, {self.rounds:,} rounds, seed {self.seed}; 95% intervals in brackets"
        return "\n".join([title, "", *table, "", self._verdict()])

    def _verdict(self) -> str:
        first, second, *_ = sorted(self.standings, key=lambda standing: -standing.lead.mean)
        if first.lead.low > second.lead.high:
            return f"{first.name} is the {'stronger' if len(self.standings) == 2 else 'strongest'}."
        return f"Too close to call between {first.name} and {second.name}."


def _row(standing: Standing) -> tuple[str, str, str, str, str, str]:
    def show(estimate: Estimate, form: str) -> str:
        return f"{estimate.mean:{form}} ({estimate.low:{form}} to {estimate.high:{form}})"

    return (
        standing.name,
        show(standing.won, ".1%"),
        show(standing.points, ".2f"),
        show(standing.lead, "+.2f"),
        f"{standing.move_seconds * 1000:.2f}",
        f"{standing.move_seconds_p99 * 1000:.2f}",
    )


@dataclass
class Showing:
    """One bot's totals over the rounds of one deal."""

    won: int = 0
    points: int = 0
    lead: int = 0
    """Summed over every rival."""
    seconds: list[float] = field(default_factory=list)


class _Sums:
    def __init__(self) -> None:
        self.count = self.total = self.squares = 0

    def add(self, value: int) -> None:
        self.count += 1
        self.total += value
        self.squares += value * value

    def estimate(self, scale: int) -> Estimate:
        """Student's interval for the mean of the values, each divided by `scale`."""
        mean = self.total / self.count / scale
        margin = _student(self.count - 1) * self._error() / scale if self.count > 1 else math.inf
        return Estimate(mean, mean - margin, mean + margin)

    def share(self, scale: int) -> Estimate:
        """Wilson's interval, which stays within 0 and 1, for as many trials as the spread is worth."""
        mean = self.total / self.count / scale
        error = self._error() / scale if self.count > 1 else 0
        trials = mean * (1 - mean) / error**2 if error else self.count
        pull = (_student(self.count - 1) if error else _Z) ** 2 / trials
        centre = (mean + pull / 2) / (1 + pull)
        margin = math.sqrt(pull * mean * (1 - mean) + pull**2 / 4) / (1 + pull)
        return Estimate(mean, max(0.0, min(mean, centre - margin)), min(1.0, max(mean, centre + margin)))

    def _error(self) -> float:
        return math.sqrt((self.count * self.squares - self.total**2) / (self.count - 1)) / self.count


def _student(freedom: int) -> float:
    if freedom <= len(_STUDENT):
        return _STUDENT[freedom - 1]
    return _Z + 2.3723 / freedom + 2.8225 / freedom**2 + 2.5558 / freedom**3  # Cornish-Fisher


class Tally:
    """One bot's running results, in memory that does not grow with the run."""

    def __init__(self) -> None:
        self._won, self._points, self._lead = _Sums(), _Sums(), _Sums()
        self._times: Counter[float] = Counter()

    def add(self, showing: Showing) -> None:
        self._won.add(showing.won)
        self._points.add(showing.points)
        self._lead.add(showing.lead)
        self._times.update(float(f"{seconds:.2e}") for seconds in showing.seconds)

    def standing(self, name: str, rounds_a_deal: int, rivals: int) -> Standing:
        times = sorted(self._times.items())
        return Standing(
            name,
            self._won.share(rounds_a_deal),
            self._points.estimate(rounds_a_deal),
            self._lead.estimate(rounds_a_deal * rivals),
            sum(seconds * count for seconds, count in times) / max(self._times.total(), 1),
            _p99(times),
        )


def _p99(times: Sequence[tuple[float, int]]) -> float:
    slower = sum(count for _, count in times) // 100
    for seconds, count in reversed(times):
        slower -= count
        if slower < 0:
            return seconds
    return 0.0
