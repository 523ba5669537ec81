"""Plays bots against each other, to find out which is stronger.

Invariants:
- How the deals are cut into batches depends only on their number, and batches are counted in order. So the
  report, and the first failure, are the same whatever the executor.
"""

import pickle
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import closing

from p2pdomino.bots import Bot
from p2pdomino.bots.levels import BuiltIn
from p2pdomino.errors import BadInput
from p2pdomino.headless.arena_report import Report, Showing, Tally
from p2pdomino.headless.arena_rounds import Batch, BotFailed, play_batch
from p2pdomino.rules import Rules

_BATCHES = 500  # enough for a smooth progress bar, and to keep many cores busy to the end
_LARGEST_BATCH = 50
_QUEUED = 1000  # batches handed to the executor at one time


def arena(
    rules: Rules | str,
    bots: Sequence[str | Bot],
    *,
    deals: int = 100,
    seed: int = 0,
    executor: Executor | None = None,
    move_seconds: float = 30,
    progress: Callable[[Report], object] | None = None,
) -> Report:
    """Play `deals` first rounds, each from every side, and report how each bot did.

    A bot is a function from View to Move, a level's name, or `file.py:function`. Each takes one seat, but in
    a game with partners two bots play as two teams. Without an `executor` the work is done in this process.
    `progress` is given the report so far, each time that it grows. A bot that raises, moves illegally or
    takes more than `move_seconds` ends the run with a BadInput that gives the cause and the position.
    """
    rules = rules if isinstance(rules, Rules) else Rules.named(rules)
    _check(bots, deals, seed, move_seconds)
    players, names = _players(rules, len(bots)), _names(bots)
    if isinstance(executor, ProcessPoolExecutor):
        _check_sendable(bots, names)
    size = min(max(deals // _BATCHES, 1), _LARGEST_BATCH)
    batches = (
        Batch(rules, players, tuple(bots), names, seed, range(deals)[first : first + size], move_seconds)
        for first in range(0, deals, size)
    )
    tallies, done = [Tally() for _ in bots], 0

    def report() -> Report:
        rivals = len(rules.teams(players)) - 1
        standings = (
            tally.standing(name, len(bots), rivals) for name, tally in zip(names, tallies, strict=True)
        )
        return Report(rules.game, seed, done, done * len(bots), tuple(standings))

    with closing(_play(batches, executor)) as played:
        for batch in played:
            for showings in batch:
                for tally, showing in zip(tallies, showings, strict=True):
                    tally.add(showing)
            done += len(batch)
            if progress is not None:
                progress(report())
    return report()


def _play(batches: Iterable[Batch], executor: Executor | None) -> Generator[list[list[Showing]], None, None]:
    if executor is None:
        yield from map(play_batch, batches)
        return
    queued: deque[Future[list[list[Showing]]]] = deque()
    try:
        for batch in batches:
            queued.append(executor.submit(play_batch, batch))
            if len(queued) == _QUEUED:
                yield queued.popleft().result()
        while queued:
            yield queued.popleft().result()
    except BrokenExecutor as error:
        raise BotFailed(
            "A process of the arena died. A bot may have crashed it, or used up the memory."
        ) from error
    finally:
        for future in queued:
            future.cancel()


def _check(bots: Sequence[str | Bot], deals: int, seed: int, move_seconds: float) -> None:
    if isinstance(bots, str) or not isinstance(bots, Sequence) or len(bots) < 2:
        raise BadInput("An arena needs a list of at least two bots.")
    for bot in bots:
        if not isinstance(bot, str) and not callable(bot):
            raise BadInput(f"A bot is a function, a level or file.py:function, not {bot!r}.")
    if type(deals) is not int or deals < 1:
        raise BadInput(f"The number of deals must be 1 or more, not {deals!r}.")
    if type(seed) is not int:
        raise BadInput(f"The seed must be a whole number, not {seed!r}.")
    if not isinstance(move_seconds, int | float) or not move_seconds > 0:
        raise BadInput(f"The time for a move must be more than 0 seconds, not {move_seconds!r}.")


def _check_sendable(bots: Sequence[str | Bot], names: Sequence[str]) -> None:
    for bot, name in zip(bots, names, strict=True):
        try:
            pickle.dumps(bot)
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            raise BadInput(
                f"The bot {name} cannot be sent to another process. Define it at the top of a module,"
                " or name it as file.py:function."
            ) from error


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


def _names(bots: Sequence[str | Bot]) -> tuple[str, ...]:
    names = [_name(bot) for bot in bots]
    return tuple(
        f"{name} #{names[: place + 1].count(name)}" if names.count(name) > 1 else name
        for place, name in enumerate(names)
    )


def _name(bot: str | Bot) -> str:
    if isinstance(bot, str):
        return bot
    return bot.level if isinstance(bot, BuiltIn) else getattr(bot, "__name__", type(bot).__name__)
