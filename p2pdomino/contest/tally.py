"""Adding up a bot's deals as they come in."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from p2pdomino.contest.intervals import Estimate, Sums, Width
from p2pdomino.contest.report import Standing


@dataclass(slots=True)
class BotStats:
    """One bot's totals over the seatings of one deal."""

    won: int = 0
    points: int = 0
    lead: int = 0
    """Summed over every rival."""
    halves: int = 0
    """For ratings: 2 for each seating in which it had the lead, and 1 for each that was level."""
    seconds: list[float] = field(default_factory=list)


class RunningResults:
    """One bot's running results, in memory that does not grow with the run."""

    def __init__(self, name: str, seatings: int, rivals: int, width: Width) -> None:
        self.name, self._seatings, self._rivals, self._width = name, seatings, rivals, width
        self._won, self._points, self._lead, self._halves = Sums(), Sums(), Sums(), Sums()
        self._times: Counter[str] = Counter()

    def add(self, showing: BotStats) -> None:
        self._won.add(showing.won)
        self._points.add(showing.points)
        self._lead.add(showing.lead)
        self._halves.add(showing.halves)
        self._times.update(map("%.2e".__mod__, showing.seconds))

    @property
    def won(self) -> Estimate:
        return self._won.share(self._seatings, self._width)

    @property
    def lead(self) -> Estimate:
        return self._lead.mean(self._seatings * self._rivals, self._width)

    @property
    def ahead(self) -> Estimate:
        """The share of seatings in which it had the lead, with half for those that were level."""
        return self._halves.share(2 * self._seatings, self._width)

    @property
    def log_odds(self) -> tuple[float, float]:
        return self._halves.log_odds(2 * self._seatings, self._width)

    def standing(self) -> Standing:
        times = sorted((float(seconds), count) for seconds, count in self._times.items())
        return Standing(
            self.name,
            self.won,
            self._points.mean(self._seatings, self._width),
            self.lead,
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
