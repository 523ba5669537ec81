"""What an arena found."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from p2pdomino.contest.intervals import Estimate, Sums, Width


@dataclass(frozen=True)
class Standing:
    """How one bot did. In an arena of whole matches, read "match" for "round"."""

    name: str
    won: Estimate
    """The share of rounds won, from 0 to 1. A shared win counts; a round that nobody wins does not."""
    points: Estimate
    """Points a round, as the game scores them."""
    lead: Estimate
    """Points a round better than its rivals' mean: above zero is good, even where points are penalties."""
    move_seconds: float = field(compare=False)
    """On the clock. Times are left out when reports are compared."""
    move_seconds_p99: float = field(compare=False)


@dataclass(frozen=True)
class Report:
    """The standings, in the order that the bots were given. `str()` makes a table of them."""

    game: str
    seed: int
    deals: int
    rounds: int
    standings: tuple[Standing, ...]
    matches: int = 0
    """The same as `deals` if each was a whole match, and otherwise 0."""
    strongest: str | None = None
    """The bot whose interval is clear of all the others', if there is one."""

    def __str__(self) -> str:
        each, many = ("match", "matches") if self.matches else ("round", "rounds")
        rows = [("bot", f"{many} won", f"points a {each}", f"lead a {each}", "ms a move", "p99")]
        rows += [_row(standing) for standing in self.standings]
        played = f"{counted(self.deals, bool(self.matches))}, {self.rounds:,} rounds"
        title = f"{self.game}: {played}, seed {self.seed}; 95% intervals in brackets"
        return "\n".join([title, "", *aligned(rows), "", self._verdict()])

    def _verdict(self) -> str:
        if self.strongest is not None:
            return f"{self.strongest} is the {'stronger' if len(self.standings) == 2 else 'strongest'}."
        ranked = sorted(self.standings, key=lambda each: -(each.won if self.matches else each.lead).mean)
        return f"Too close to call between {ranked[0].name} and {ranked[1].name}."


def counted(deals: int, matches: bool) -> str:
    if matches:
        return f"{deals:,} match{'es' * (deals != 1)} from every side"
    return f"{deals:,} deal{'s' * (deals != 1)}"


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["   ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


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


@dataclass(slots=True)
class Showing:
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

    def add(self, showing: Showing) -> None:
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
