"""The command's pool of processes, which never outlives it."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager

_WINDOWS_LIMIT = 61
_GRACE_SECONDS = 0.5


def cores() -> int:
    """How many cores this process may use."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def workers(count: int) -> Iterator[Executor]:
    """Processes that end when the block does, even in the middle of a bot's move."""
    if sys.platform == "win32":
        count = min(count, _WINDOWS_LIMIT)
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _start_worker)

    def kill() -> None:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()

    try:
        # Workers start on demand and inherit this, so Ctrl-C is the command's alone even while they start.
        answer = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            for _ in range(count):
                pool.submit(int)
        finally:
            signal.signal(signal.SIGINT, answer)
        yield pool
    finally:
        impatience = threading.Timer(_GRACE_SECONDS, kill)
        impatience.start()
        pool.shutdown(cancel_futures=True)
        impatience.cancel()


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr  # What a bot prints must not end up in the report.
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if (parent := multiprocessing.parent_process()) is not None:
        parent.join()
        os._exit(1)
