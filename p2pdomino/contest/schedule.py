"""Splitting an arena into jobs, and running them.

Invariants:
- The split depends only on the bots and the number of deals, never on the executor. A bot that keeps state
  therefore sees the same deals in the same order, and the report is the same, whatever the executor.
"""

import math
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import closing

from p2pdomino.contest.job import Job, PlayedDeal, play, play_all
from p2pdomino.contest.user_bots.faults import BotFault
from p2pdomino.contest.workers import DIED, Workers

_SHORT_JOBS = 500  # enough for a smooth progress bar, and to keep many cores busy to the end
_LONGEST_SHORT = 50
_QUEUED = 1000  # jobs handed to an executor at one time
_QUEUED_AT_FIRST = 8  # if the run may stop early; one more for each that comes back


def split(deals: int, loads: bool) -> Iterator[range]:
    """Bots that must be loaded get a few long jobs: 4 for 100 deals, and 40 for 10,000."""
    if loads:
        count = min(deals, 2 * math.ceil(math.sqrt(deals) / 5))
    else:
        count = math.ceil(deals / min(max(deals // _SHORT_JOBS, 1), _LONGEST_SHORT))
    return (range(deals * n // count, deals * (n + 1) // count) for n in range(count))


def played(
    jobs: Iterable[Job], by: Executor | Workers | None, may_stop: bool
) -> Generator[PlayedDeal, None, None]:
    """The deals as they finish. With `may_stop` they come in order, so that a run's end is repeatable."""
    if isinstance(by, Workers):
        yield from _in_order(by.play(jobs)) if may_stop else by.play(jobs)
    elif by is not None:
        yield from _submitted(jobs, by, _QUEUED_AT_FIRST if may_stop else _QUEUED)
    else:
        for job in jobs:
            yield from play(job, keyboard=True)


def _in_order(deals: Generator[PlayedDeal, None, None]) -> Generator[PlayedDeal, None, None]:
    early: dict[int, PlayedDeal] = {}
    due = 0
    with closing(deals):
        for deal in deals:
            early[deal.number] = deal
            while due in early:
                yield early.pop(due)
                due += 1


def _submitted(jobs: Iterable[Job], executor: Executor, ahead: int) -> Generator[PlayedDeal, None, None]:
    queued: deque[Future[list[PlayedDeal]]] = deque()
    try:
        for job in jobs:
            queued.append(executor.submit(play_all, job))
            if len(queued) >= ahead:
                ahead = min(ahead + 1, _QUEUED)
                yield from queued.popleft().result()
        while queued:
            yield from queued.popleft().result()
    except BrokenExecutor as error:
        raise BotFault(DIED) from error
    finally:
        for future in queued:
            future.cancel()
