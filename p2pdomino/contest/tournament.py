"""All against all: an arena for each pair of bots, and ratings from their results.

- Each pair has deals of its own, so the errors of the pairs are independent and add as squares.
- Every bot meets every other, so the least-squares fit of Elo's model is simply each bot's mean log-odds.
"""

import math
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from p2pdomino.contest.arena import Arena, Conditions, run_contest, whole_seed
from p2pdomino.contest.entrants import BotSpec, check_loads, names_of
from p2pdomino.contest.intervals import Estimate
from p2pdomino.contest.report import aligned, counted
from p2pdomino.contest.workers import Workers
from p2pdomino.rules import Rules

_ELO = 400 / math.log(10)


@dataclass(frozen=True)
class Rating:
    """In Elo points above the mean of the field, with its 95% interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Rated:
    bot: str
    rating: Rating


@dataclass(frozen=True)
class Pairing:
    """How `bot` did against `against`, in an arena with this `seed`."""

    bot: str
    against: str
    seed: int
    deals: int
    ahead: Estimate
    """The share of rounds, or matches, in which it had the better score. A level one counts as a half."""
    lead: Estimate


@dataclass(frozen=True)
class TournamentReport:
    """The standings, strongest first, and each pairing from both sides. `str()` makes a cross table."""

    game: str
    seed: int
    deals: int
    """Of all the pairs together."""
    matches: int
    standings: tuple[Rated, ...]
    pairings: tuple[Pairing, ...]

    def __str__(self) -> str:
        cells = {
            (each.bot, each.against): f"{each.ahead.mean:.0%} {each.lead.mean:+.1f}" for each in self.pairings
        }
        rows = [["", "bot", "rating", *(f"v {place}" for place in range(1, len(self.standings) + 1))]]
        for place, rated in enumerate(self.standings, 1):
            rating = f"{rated.rating.value:+.0f} ({rated.rating.low:+.0f} to {rated.rating.high:+.0f})"
            across = (cells.get((rated.bot, other.bot), "-") for other in self.standings)
            rows.append([str(place), rated.bot, rating, *across])
        played, each = counted(self.deals, bool(self.matches)), "match" if self.matches else "round"
        title = f"{self.game}: {played} in all, seed {self.seed}; Elo ratings, with 95% intervals in brackets"
        key = f"A cell gives how often the row's bot had the better score, and its lead a {each}."
        return "\n".join([title, "", *aligned(rows), "", key])


def tournament(
    rules: Rules | str,
    bots: Sequence[BotSpec],
    *,
    deals: int = 100,
    matches: int | None = None,
    seed: int = 0,
    until_decided: bool = False,
    executor: Executor | None = None,
    move_seconds: float = 30,
    save_worst: str | PathLike[str] | None = None,
    progress: Callable[[TournamentReport], object] | None = None,
) -> TournamentReport:
    """Hold an `arena` with these arguments for each pair of bots, and rate them all."""
    conditions = Conditions(deals, matches, seed, until_decided, move_seconds, save_worst)
    return run_contest(Tournament(rules, bots, conditions), executor, progress)


class Tournament:
    def __init__(self, rules: Rules | str, bots: Sequence[BotSpec], conditions: Conditions) -> None:
        self._bots, self._names, self._seed = bots, names_of(bots), whole_seed(conditions.seed)
        self._move_seconds, folder = conditions.move_seconds, conditions.save_worst
        # In this order, a run that is cut short has a whole tournament of its first bots.
        pairs = [(one, other) for other in range(len(bots)) for one in range(other)]
        self._arenas = {}
        for number, (one, other) in enumerate(pairs):
            own_folder = None if folder is None else Path(folder, f"{one + 1}-v-{other + 1}")
            own = conditions._replace(seed=self._seed * len(pairs) + number, save_worst=own_folder)
            names = self._names[one], self._names[other]
            self._arenas[one, other] = Arena(rules, (bots[one], bots[other]), own, names)
        first = self._arenas[0, 1]
        self.rules, self.matches, self.total = first.rules, first.matches, first.total * len(pairs)
        self.done = 0

    def run(self, by: Executor | Workers | None) -> Generator[None, None, None]:
        if not isinstance(by, Executor):  # An executor may have files that this machine lacks.
            for bot, name in zip(self._bots[2:], self._names[2:], strict=True):
                check_loads(bot, name, self._move_seconds)
        for arena in self._arenas.values():
            with closing(arena.run(by)) as steps:
                for _ in steps:
                    self.done += 1
                    yield

    def report(self) -> TournamentReport:
        met = {pair: arena for pair, arena in self._arenas.items() if arena.done}
        field = max(other + 1 for one, other in met if one == other - 1)
        odds: list[list[tuple[float, float]]] = [[] for _ in range(field)]
        pairings = []
        for pair, arena in met.items():
            seed = arena.job.seed
            for place, tally, other in zip(pair, arena.tallies, arena.tallies[::-1], strict=True):
                pairings.append(Pairing(tally.name, other.name, seed, arena.done, tally.ahead, tally.lead))
                if pair[1] < field:
                    odds[place].append(tally.log_odds)
        standings = [Rated(name, _rating(own)) for name, own in zip(self._names, odds, strict=False)]
        standings.sort(key=lambda rated: -rated.rating.value)
        game, matches = self.rules.game, self.done if self.matches else 0
        return TournamentReport(game, self._seed, self.done, matches, tuple(standings), tuple(pairings))

    def save_worst(self) -> list[Path]:
        return [path for arena in self._arenas.values() for path in arena.save_worst()]


def _rating(odds: Sequence[tuple[float, float]]) -> Rating:
    scale = _ELO / (len(odds) + 1)
    value, margin = scale * sum(each for each, _ in odds), scale * math.hypot(*(each for _, each in odds))
    return Rating(value, value - margin, value + margin)
