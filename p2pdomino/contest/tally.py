"""Adding up a bot's deals as they come in."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from p2pdomino.contest.intervals import CriticalValue, Estimate, Sums
from p2pdomino.contest.report import Standing


@dataclass(slots=True)
class BotStats:
    """One bot's totals over the seatings of one deal."""

    won: int = 0
    points: int = 0
    lead: int = 0  # summed over every rival
    half_points: int = 0  # for ratings: 2 for each seating that it led, and 1 for each that was level
    seconds: list[float] = field(default_factory=list)


class RunningResults:
    """One bot's running results, in memory that does not grow with the run."""

    def __init__(self, name: str, seatings: int, rivals: int, critical_value: CriticalValue) -> None:
        self.name, self._seatings, self._rivals, self._critical_value = name, seatings, rivals, critical_value
        self._won, self._points, self._lead, self._half_points = Sums(), Sums(), Sums(), Sums()
        self._times: Counter[str] = Counter()

    def add(self, stats: BotStats) -> None:
        self._won.add(stats.won)
        self._points.add(stats.points)
        self._lead.add(stats.lead)
        self._half_points.add(stats.half_points)
        self._times.update(map("%.2e".__mod__, stats.seconds))

    @property
    def won(self) -> Estimate:
        return self._won.share(self._seatings, self._critical_value)

    @property
    def lead(self) -> Estimate:
        return self._lead.mean(self._seatings * self._rivals, self._critical_value)

    @property
    def ahead(self) -> Estimate:
        """The share of seatings in which it had the lead, with half for those that were level."""
        return self._half_points.share(2 * self._seatings, self._critical_value)

    @property
    def log_odds(self) -> tuple[float, float]:
        return self._half_points.log_odds(2 * self._seatings, self._critical_value)

    def standing(self) -> Standing:
        times = sorted((float(seconds), count) for seconds, count in self._times.items())
        mean = sum(seconds * count for seconds, count in times) / max(self._times.total(), 1)
        points = self._points.mean(self._seatings, self._critical_value)
        return Standing(self.name, self.won, points, self.lead, mean, _p99(times))


def _p99(times: Sequence[tuple[float, int]]) -> float:
    slower = sum(count for _, count in times) // 100
    for seconds, count in reversed(times):
        slower -= count
        if slower < 0:
            return seconds
    return 0.0
