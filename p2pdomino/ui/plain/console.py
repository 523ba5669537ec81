"""Lines in and lines out."""

import contextlib
import os
import sys
import textwrap
import threading
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial

import trio

from p2pdomino.phrases import Text
from p2pdomino.ui.terminal import Terminal
from p2pdomino.wire.text import clean
from p2pdomino.words import Reader

_LONGEST_LINE = 2000
_AHEAD = 256
"""Lines read before they are wanted. `yes` would otherwise fill the memory."""


def say(terminal: Terminal, reader: Reader, *lines: Text | None) -> None:
    """Print lines. They hold people's text, so whatever could drive a terminal is dropped here once more."""
    for line in filter(None, (reader.say(line) for line in lines if line)):
        indent = " " * (len(line) - len(line.lstrip(" ")))
        print(_folded(terminal.spell(indent + clean(line, _LONGEST_LINE))), flush=True)


def _folded(line: str) -> str:
    """A terminal would break a long line in the middle of a word. A pipe gets it whole."""
    width = os.get_terminal_size().columns if sys.stdout.isatty() else 0
    if not width:
        return line
    return textwrap.fill(
        line, width, subsequent_indent="     ", break_long_words=False, break_on_hyphens=False
    )


class Console:
    """Standard input, read by a thread, since a blocking read is the only kind that works everywhere."""

    def __init__(self, terminal: Terminal, reader: Reader) -> None:
        self.terminal, self.reader = terminal, reader
        self.lines: deque[str] = deque()
        self.ended = False
        self._stirred = trio.Event()
        self._room = threading.Semaphore(_AHEAD)
        threading.Thread(target=self._read, args=(trio.lowlevel.current_trio_token(),), daemon=True).start()

    def say(self, *lines: Text | None) -> None:
        say(self.terminal, self.reader, *lines)

    def ring(self) -> None:
        if sys.stdout.isatty():
            print(end="\a", flush=True)

    def take(self) -> str:
        self._room.release()
        return self.lines.popleft()

    def stir(self) -> None:
        self._stirred.set()
        self._stirred = trio.Event()

    async def stirred(self) -> None:
        """Wait for a line, for the end of the input, or for `stir`."""
        await self._stirred.wait()

    async def ask(self, *question: Text, secret: bool = False) -> str | None:
        """The next line, or None at the end of the input."""
        with _unechoed() if secret and self.terminal.typed else contextlib.nullcontext():
            self.say(*question)
            while not self.lines and not self.ended:
                await self.stirred()
        return self.take() if self.lines else None

    def _read(self, token: trio.lowlevel.TrioToken) -> None:
        def hand_over(action: Callable[[], None]) -> None:
            token.run_sync_soon(action)
            token.run_sync_soon(self.stir)

        with contextlib.suppress(trio.RunFinishedError):
            for line in _input_lines():
                self._room.acquire()
                hand_over(partial(self.lines.append, line))
            hand_over(partial(setattr, self, "ended", True))


def _input_lines() -> Iterator[str]:
    # Not sys.stdin itself: a thread still waiting on its lock would break the interpreter's exit.
    with (
        contextlib.suppress(OSError, ValueError, AttributeError),
        open(sys.stdin.fileno(), encoding=sys.stdin.encoding, errors="replace", closefd=False) as stream,
    ):
        while line := stream.readline(_LONGEST_LINE):
            yield line.strip().lstrip("\ufeff")
            while line and not line.endswith("\n"):
                line = stream.readline(_LONGEST_LINE)


@contextlib.contextmanager
def _unechoed() -> Iterator[None]:
    if sys.platform == "win32":
        yield
        return
    import termios

    before = termios.tcgetattr(sys.stdin)
    quiet = before.copy()
    quiet[3] &= ~termios.ECHO
    termios.tcsetattr(sys.stdin, termios.TCSANOW, quiet)
    try:
        yield
    finally:
        with contextlib.suppress(termios.error):
            termios.tcsetattr(sys.stdin, termios.TCSANOW, before)
