"""Starts `python -m p2pdomino` as a fork of a warm server, which saves half a second of imports each time.

Linux only. A fork is a child of this process like any other, to wait for, stop, signal and kill.
"""

import atexit
import ctypes
import json
import os
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path

from tests.forkserver import clock

_PR_SET_CHILD_SUBREAPER = 36
_OPTIONS = {"stdin", "stdout", "stderr", "cwd", "encoding", "text", "bufsize", "start_new_session"}
_SERVER_ENV = dict(os.environ)
_one_at_a_time = threading.Lock()


def can_fork(arguments, env, options):
    """Whether a fork would behave as a new interpreter does."""
    return (
        arguments[:2] == ["-m", "p2pdomino"]
        and options.keys() <= _OPTIONS
        and _read_at_start(env) == _read_at_start(_SERVER_ENV)
        and _adopt_orphans(False)
    )


class Fork(subprocess.Popen):
    """`Popen` with its pipes and its waiting, and the server in place of `exec`."""

    def _execute_child(self, command, _executable, _preexec, _close, _kept, cwd, env, *rest):
        ends, new_session = rest[3:9], rest[14]
        child_in, _, _, child_out, _, child_errors = ends
        streams = [
            number if end == -1 else end for number, end in enumerate((child_in, child_out, child_errors))
        ]
        request = {
            "arguments": command[3:],
            "cwd": str(Path(cwd or ".").resolve()),
            "env": dict(env),
            "new_session": new_session,
        }
        self._clock, orders = socket.socketpair()
        with orders, _one_at_a_time:
            _adopt_orphans(True)
            try:
                socket.send_fds(_server(), [json.dumps(request).encode()], [*streams, orders.fileno()])
                self.pid = int(_server().recv(32))
            finally:
                _adopt_orphans(False)
        self._child_created = True
        self._close_pipe_fds(*ends)

    def set_clock(self, *, skip=0, speed=1):
        with suppress(ConnectionError):  # It has ended.
            self._clock.send(clock.ORDER.pack(skip, speed))
            self.send_signal(clock.SIGNAL)

    def __del__(self):
        self._clock.close()
        super().__del__()


@cache
def _server():
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    with theirs:
        server = subprocess.Popen(
            [sys.executable, "-m", "tests.forkserver.server", str(theirs.fileno())],
            cwd=Path(__file__).parents[2],
            env=_SERVER_ENV,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            pass_fds=[theirs.fileno()],
        )
    atexit.register(server.wait)
    atexit.register(ours.close)
    return ours


def _read_at_start(env):
    """The settings that an interpreter reads only once, less those that a fork applies by itself."""
    locale = env.get("LC_ALL") or env.get("LC_CTYPE") or env.get("LANG") or "C"
    applied = ("PYTHONPATH", "PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE")
    python = {name: env[name] for name in env if name.startswith("PYTHON") and name not in applied}
    return locale.upper().endswith(("UTF-8", "UTF8")) or locale, python


def _adopt_orphans(on):
    return ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, ctypes.c_ulong(on), 0, 0, 0) == 0
