"""The arena command's worker processes. Unlike an executor's, they report as they go and can be killed.

Invariants:
- A worker never outlives the channel to its parent, and ends its bots' processes before it goes.
"""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Generator, Iterable, Sequence
from contextlib import suppress
from itertools import islice
from queue import Empty, SimpleQueue

from p2pdomino.contest.job import Job, PlayedDeal, play
from p2pdomino.contest.user_bots.channel import POLL_SECONDS, Channel, Message, spawn, to_parent
from p2pdomino.contest.user_bots.faults import BotFault
from p2pdomino.contest.user_bots.process import kill_all

DIED = "A process of the arena died. A bot may have crashed it, or used up the memory."
_REPORT_SECONDS = 0.05
_GRACE_SECONDS = 2


def cores() -> int:
    """How many cores this process may use."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Workers:
    """At most `count` processes, started as they are needed. Close them when done."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._processes: dict[Channel, subprocess.Popen[bytes]] = {}
        self._inbox: SimpleQueue[tuple[Channel, Message]] = SimpleQueue()

    def play(self, jobs: Iterable[Job]) -> Generator[PlayedDeal, None, None]:
        """Deals in the order that they finish."""
        waiting, idle, busy = iter(jobs), list(self._processes), list[Channel]()
        try:
            while True:
                for job in islice(waiting, self._count - len(busy)):
                    busy.append(idle.pop() if idle else self._start())
                    busy[-1].send(job)
                if not busy:
                    return
                worker, (deals, ending) = self._next()
                yield from deals
                if isinstance(ending, BotFault):
                    raise ending
                if ending:
                    busy.remove(worker)
                    idle.append(worker)
        finally:
            self._end(busy)

    def close(self) -> None:
        self._end(list(self._processes))

    def _start(self) -> Channel:
        process, worker = spawn(__name__)
        self._processes[worker] = process
        threading.Thread(target=self._listen, args=(worker,), daemon=True).start()
        return worker

    def _listen(self, worker: Channel) -> None:
        for message in worker:
            self._inbox.put((worker, message))
        self._inbox.put((worker, ([], BotFault(DIED))))

    def _next(self) -> tuple[Channel, Message]:
        while True:
            with suppress(Empty):
                worker, message = self._inbox.get(timeout=POLL_SECONDS)
                if worker in self._processes:
                    return worker, message

    def _end(self, workers: Sequence[Channel]) -> None:
        for worker in workers:
            worker.close()
        for process in [self._processes.pop(worker) for worker in workers]:
            with suppress(subprocess.TimeoutExpired):
                process.wait(_GRACE_SECONDS)
            process.kill()
            process.wait()


def serve() -> None:
    parent = to_parent()
    jobs: SimpleQueue[Job] = SimpleQueue()
    threading.Thread(target=_receive_jobs, args=(parent, jobs), daemon=True).start()
    while True:
        job, deals = jobs.get(), []
        due = time.monotonic() + _REPORT_SECONDS
        try:
            for deal in play(job):
                deals.append(deal)
                if time.monotonic() > due:
                    parent.send(deals, False)
                    deals, due = [], time.monotonic() + _REPORT_SECONDS
        except BotFault as fault:
            parent.send(deals, fault)
        else:
            parent.send(deals, True)


def _receive_jobs(parent: Channel, jobs: "SimpleQueue[Job]") -> None:
    for (job,) in parent:
        jobs.put(job)
    kill_all()
    os._exit(0)
