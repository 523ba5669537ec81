"""What an arena found."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from p2pdomino.contest.intervals import Estimate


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
        rows = [["bot", f"{many} won", f"points a {each}", f"lead a {each}", "ms a move", "p99"]]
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
        return f"{deals:,} {'match' if deals == 1 else 'matches'} from every side"
    return f"{deals:,} {'deal' if deals == 1 else 'deals'}"


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["   ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def _row(standing: Standing) -> list[str]:
    estimates = ((standing.won, ".1%"), (standing.points, ".2f"), (standing.lead, "+.2f"))
    shown = [f"{each.mean:{form}} ({each.low:{form}} to {each.high:{form}})" for each, form in estimates]
    times = [f"{seconds * 1000:.2f}" for seconds in (standing.move_seconds, standing.move_seconds_p99)]
    return [standing.name, *shown, *times]
