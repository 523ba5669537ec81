"""A process that has imported the whole package, and forks a real `python -m p2pdomino` for each request.

Invariants:
- The server starts no thread and runs no command, so every fork begins from the same state.
- A fork has the arguments, folder, environment and standard streams of its request, and exits as Python does.
- Each fork is orphaned at once, so that the client, a subreaper, becomes its parent.
"""

import contextlib
import fcntl
import gc
import importlib
import io
import json
import os
import pkgutil
import runpy
import signal
import site
import socket
import sys
import termios

import p2pdomino
from tests.forkserver import clock

_NOT_LOADED = ("p2pdomino.__main__", "p2pdomino.pettingzoo")
_LOADED_ON_FIRST_USE = ("encodings.idna", "filelock", "psutil", "segno", "wakepy")


def load(package):
    for found in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
        if found.name not in _NOT_LOADED:
            # A module that cannot be imported fails again in the program that needs it.
            with contextlib.suppress(Exception):
                module = importlib.import_module(found.name)
                if found.ispkg:
                    load(module)


def serve(client):
    """Returns only in a fork, with its request and descriptors."""
    while True:
        request, descriptors, *_ = socket.recv_fds(client, 1 << 20, 4)
        if not request:
            os._exit(0)
        answer, into = os.pipe()
        if not (parent := os.fork()):
            if not (program := os.fork()):
                os.close(answer)
                os.close(into)
                return json.loads(request), descriptors
            os.write(into, b"%d" % program)
            os._exit(0)
        os.waitpid(parent, 0)
        for descriptor in (*descriptors, into):
            os.close(descriptor)
        client.send(os.read(answer, 32))
        os.close(answer)


def become(request, descriptors):
    *streams, clock_orders = descriptors
    for number, descriptor in enumerate(streams):
        os.dup2(descriptor, number)
        os.close(descriptor)
    if request["new_session"]:
        os.setsid()
        if os.isatty(0):
            fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    os.chdir(request["cwd"])
    other_path = request["env"].get("PYTHONPATH", "") != os.environ.get("PYTHONPATH", "")
    os.environ.clear()
    os.environ.update(request["env"])
    sys.stdin = sys.__stdin__ = reopened(sys.stdin, 0)
    sys.stdout = sys.__stdout__ = reopened(sys.stdout, 1)
    sys.stderr = sys.__stderr__ = reopened(sys.stderr, 2)
    sys.argv[1:], sys.path[0] = request["arguments"], request["cwd"]
    clock.install(clock_orders)
    if other_path:
        sys.path[1:1] = os.environ.get("PYTHONPATH", "").split(os.pathsep)
        sys.modules.pop("sitecustomize", None)
        site.execsitecustomize()


def reopened(stream, number):
    """As Python sets a standard stream up: its buffering depends on what the descriptor leads to."""
    unbuffered = bool(number and os.environ.get("PYTHONUNBUFFERED"))
    binary = open(number, "wb" if number else "rb", 0 if unbuffered else -1, closefd=False)  # noqa: SIM115
    getattr(binary, "raw", binary).name = stream.name
    by_line = not unbuffered and (number == 2 or binary.isatty())
    text = io.TextIOWrapper(binary, stream.encoding, stream.errors, "\n", by_line, unbuffered)
    text.mode = stream.mode
    return text


if __name__ == "__main__":
    gc.disable()
    # Until a fork has its handler, an order for its clock must wait.
    signal.pthread_sigmask(signal.SIG_BLOCK, [clock.SIGNAL])
    load(p2pdomino)
    for name in _LOADED_ON_FIRST_USE:
        with contextlib.suppress(ImportError):
            importlib.import_module(name)
    # A collection in a fork would otherwise copy every page that it shares with the server.
    gc.freeze()
    with socket.socket(fileno=int(sys.argv[1])) as client:
        become(*serve(client))
    gc.enable()
    gc.set_threshold(50_000)
    runpy.run_module("p2pdomino", run_name="__main__", alter_sys=True)
