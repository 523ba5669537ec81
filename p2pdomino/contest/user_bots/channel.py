"""Pickled messages between a process of ours and its parent, and starting and ending such a process."""

import contextlib
import copyreg
import io
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from functools import lru_cache
from typing import IO, Any

from p2pdomino.rules import Plan

Message = tuple[Any, ...]
POLL_SECONDS = 0.25
"""The longest wait for a message at one time, since on Windows Ctrl-C does not end a wait."""


class Channel:
    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
        self._incoming, self._outgoing = incoming, outgoing
        self._one_at_a_time = threading.Lock()

    def send(self, *message: object) -> None:
        """If the other side has gone, that shows as the end of its messages."""
        data = io.BytesIO()
        pickler = pickle.Pickler(data)
        pickler.dispatch_table = copyreg.dispatch_table | {Plan: lambda plan: (_unpickled, (_pickled(plan),))}
        pickler.dump(message)
        with self._one_at_a_time, contextlib.suppress(OSError, ValueError):
            self._outgoing.write(data.getbuffer())
            self._outgoing.flush()

    def __iter__(self) -> Iterator[Message]:
        with self._incoming, contextlib.suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                yield pickle.load(self._incoming)

    def close(self) -> None:
        with self._one_at_a_time, contextlib.suppress(OSError):
            self._outgoing.close()


# Rebuilding a round's plan, with its rules, would cost more than all the rest of a move.
@lru_cache(maxsize=8)
def _pickled(plan: Plan) -> bytes:
    return pickle.dumps(plan)


@lru_cache(maxsize=8)
def _unpickled(data: bytes) -> object:
    return pickle.loads(data)


def spawn(module: str, stderr: int | None = None) -> tuple[subprocess.Popen[bytes], Channel]:
    """Run a module's `serve`, in a process group of its own, where Ctrl-C does not reach it.

    `multiprocessing` would run the caller's main module again, and cannot be used from a pool's worker.
    """
    start = f"import sys; sys.path[:] = sys.argv[1:]; from {module} import serve; serve()"
    process = subprocess.Popen(
        [sys.executable, "-P", "-u", "-c", start, *map(str, sys.path)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=stderr,
        env={"PYTHONHASHSEED": "0", **os.environ},  # A set of strings then has one order.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
    assert process.stdin is not None and process.stdout is not None
    return process, Channel(process.stdout, process.stdin)


def to_parent() -> Channel:
    """Takes over standard input and output. What is printed from now on goes to stderr."""
    channel = Channel(os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return channel


def prepare_kill_tree() -> None:
    """Called by the child. Windows has no process groups to kill, so it gets a job object."""
    if sys.platform == "win32":
        import ctypes
        from ctypes import wintypes

        # The job ends its processes when its last handle closes, which is when this process ends.
        kernel, extended_limits, kill_on_close = ctypes.WinDLL("kernel32"), 9, 0x2000
        kernel.CreateJobObjectW.restype = kernel.GetCurrentProcess.restype = wintypes.HANDLE
        job = wintypes.HANDLE(kernel.CreateJobObjectW(None, None))
        # JOBOBJECT_EXTENDED_LIMIT_INFORMATION, whose fifth word holds the flags.
        limits = (wintypes.DWORD * (36 if sys.maxsize > 2**32 else 28))(0, 0, 0, 0, kill_on_close)
        kernel.SetInformationJobObject(job, extended_limits, limits, ctypes.sizeof(limits))
        kernel.AssignProcessToJobObject(job, wintypes.HANDLE(kernel.GetCurrentProcess()))


def kill_tree(leader: int) -> None:
    """End a bot's process and all that it started."""
    if sys.platform == "win32":
        with contextlib.suppress(OSError):
            os.kill(leader, signal.SIGTERM)
    else:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)
