"""Plays bots against each other, to find out which is stronger."""

import numbers
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import closing
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import NamedTuple, Protocol, TypeVar

from p2pdomino.contest import schedule
from p2pdomino.contest.entrants import BotSpec, check_sendable, is_loaded, may_remember, names_of
from p2pdomino.contest.intervals import anytime_valid, student_t
from p2pdomino.contest.job import Job
from p2pdomino.contest.report import Report
from p2pdomino.contest.tally import RunningResults
from p2pdomino.contest.workers import Workers
from p2pdomino.contest.worst import WorstLosses
from p2pdomino.errors import BadInput
from p2pdomino.rules import Rules
from p2pdomino.rules.house import whole

_REPORTS = 500  # to `progress`, in a long run
_NUMBERS: tuple[type, ...] = (numbers.Real,)  # numpy's too
R = TypeVar("R", covariant=True)


def arena(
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
    progress: Callable[[Report], object] | None = None,
) -> Report:
    """Play `deals` first rounds, or `matches` whole matches, each from every side, and report on each bot.

    A bot is a function from View to Move, a class or factory that makes one, a level's name, `file.py:name`
    or `cmd:COMMAND`. Each takes one seat, but in a game with partners two bots play as two teams.
    `until_decided` stops as soon as one bot is known to be the strongest. Without an `executor` the work is
    done from this process. `progress` is given the report so far, as it grows. A bot that raises, moves
    illegally or takes more than `move_seconds` ends the run with a BadInput that gives the cause and the
    position.
    """
    conditions = Conditions(deals, matches, seed, until_decided, move_seconds, save_worst)
    return run_contest(Arena(rules, bots, conditions), executor, progress)


class Conditions(NamedTuple):
    """A contest's options, unchecked. `Arena` checks them."""

    deals: int
    matches: int | None
    seed: int
    until_decided: bool
    move_seconds: float
    save_worst: str | PathLike[str] | None


class Contest(Protocol[R]):
    """An arena or a tournament."""

    rules: Rules
    matches: bool
    total: int  # the deals to play, unless the run stops early
    done: int

    def run(self, by: Executor | Workers | None) -> Generator[None, None, None]:
        """Yields after each deal."""

    def report(self) -> R: ...

    def save_worst(self) -> list[Path]: ...


def run_contest(contest: Contest[R], executor: Executor | None, progress: Callable[[R], object] | None) -> R:
    """Run it to its end, with calls to `progress`, and save the worst losses even if it fails."""
    every, told = max(1, contest.total // _REPORTS), 0
    try:
        with closing(contest.run(executor)) as steps:
            for _ in steps:
                if progress is not None and contest.done >= told + every:
                    told = contest.done
                    progress(contest.report())
    finally:
        contest.save_worst()
    if progress is not None and told != contest.done:
        progress(contest.report())
    return contest.report()


class Arena:
    def __init__(
        self, rules: Rules | str, bots: Sequence[BotSpec], conditions: Conditions, names: tuple[str, ...] = ()
    ) -> None:
        deals, matches, seed, until_decided, move_seconds, save_worst = conditions
        self.rules = rules = Rules.of(rules)
        names = names or names_of(bots)
        self.total = _count("deals", deals) if matches is None else _count("matches", matches)
        # A rule on the length of the match would otherwise be ignored without a word.
        self.matches = matches is not None or _length(rules) != _length(Rules.named(rules.game))
        if not isinstance(move_seconds, _NUMBERS) or not move_seconds > 0:
            raise BadInput(f"The time for a move must be more than 0 seconds, not {move_seconds!r}.")
        players, seed, seconds = _players(rules, len(bots)), whole_seed(seed), float(move_seconds)
        saves, repeats = save_worst is not None, not any(map(may_remember, bots))
        self.job = Job(rules, players, tuple(bots), names, seed, seconds, self.matches, saves, repeats)
        self._until_decided = until_decided
        rivals, critical_value = len(rules.teams(players)) - 1, anytime_valid if until_decided else student_t
        self.tallies = [RunningResults(name, len(bots), rivals, critical_value) for name in names]
        self.done = self._rounds = 0
        self._worst = None if save_worst is None else WorstLosses(Path(save_worst), self.job)

    def run(self, by: Executor | Workers | None) -> Generator[None, None, None]:
        job = self.job
        if isinstance(by, ProcessPoolExecutor):
            for bot, name in zip(job.bots, job.names, strict=True):
                check_sendable(bot, name)
        ranges = schedule.split(self.total, loads=any(map(is_loaded, job.bots)))
        jobs = (replace(job, deals=each) for each in ranges)
        with closing(schedule.played(jobs, by, self._until_decided)) as played:
            for deal in played:
                for tally, stats in zip(self.tallies, deal.stats_by_bot, strict=True):
                    tally.add(stats)
                self.done, self._rounds = self.done + 1, self._rounds + deal.rounds
                if self._worst is not None:
                    self._worst.add(deal)
                yield
                if self._until_decided and self._strongest() is not None:
                    return

    def report(self) -> Report:
        standings = tuple(tally.standing() for tally in self.tallies)
        game, seed, matches = self.rules.game, self.job.seed, self.done if self.matches else 0
        return Report(game, seed, self.done, self._rounds, standings, matches, self._strongest())

    def save_worst(self) -> list[Path]:
        return [] if self._worst is None else self._worst.save()

    def _strongest(self) -> str | None:
        """The bot whose interval is clear of the others': by matches won, or in single rounds by its lead."""
        measures = {tally.name: tally.won if self.matches else tally.lead for tally in self.tallies}
        first, *others = sorted(measures, key=lambda name: -measures[name].mean)
        return first if all(measures[first].low > measures[other].high for other in others) else None


def whole_seed(seed: object) -> int:
    if (number := whole(seed)) is None:
        raise BadInput(f"The seed must be a whole number, not {seed!r}.")
    return number


def _count(what: str, given: object) -> int:
    if (number := whole(given)) is None or number < 1:
        raise BadInput(f"The number of {what} must be 1 or more, not {given!r}.")
    return number


def _length(rules: Rules) -> tuple[object, object]:
    return rules.house.get("rounds"), rules.house.get("target")


def _players(rules: Rules, bots: int) -> int:
    for players in rules.players:
        if bots in (players, len(rules.teams(players))):
            return players
    if (teams := len(rules.teams(players))) < players:
        raise BadInput(
            f"{rules.title} takes {teams} bots as teams, or one for each of {players} seats, not {bots}."
        )
    rules.check_players(bots)
    return bots
