"""Standard output and error that never make their writer wait, so that a stalled reader stops no table.

Invariants:
- What is written comes out whole and in order, however late it is read, and the program waits for that
  only after it has left the table.
- At most `BACKLOG` bytes wait for each stream. One more, and that stream is given up.
"""

import contextlib
import io
import sys
import threading
import time
from collections.abc import Awaitable, Callable, Iterator
from typing import TYPE_CHECKING, TextIO

import trio

from p2pdomino.errors import DominoError
from p2pdomino.faces import signals
from p2pdomino.i18n import phrase

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

BACKLOG_MIB = 4
UNREAD = phrase(
    "More than {limit} MiB of output is waiting and nobody reads it, so you left the table.",
    limit=BACKLOG_MIB,
)
_LAST_WORDS_SECONDS = 1.0


class Unread(DominoError):
    """Too much output waits for a reader who does not come."""


class NonBlockingWriter(io.RawIOBase):
    """Takes bytes at once, and leaves the waiting to a thread."""

    def __init__(self, stream: TextIO, stopped: threading.Event) -> None:
        stream.flush()
        # Unbuffered: a thread still waiting on a buffer's lock would break the interpreter's exit.
        self._file = getattr(stream.buffer, "raw", stream.buffer)
        self._stopped = stopped
        self._waiting: list[bytes] = []
        self._changed = threading.Condition()
        self.backlog = 0
        self.overflowed = False
        self.error: OSError | None = None
        self.text = io.TextIOWrapper(self, stream.encoding, stream.errors, write_through=True)  # type: ignore[type-var]
        threading.Thread(target=self._write_out, daemon=True).start()

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._file.fileno()

    def isatty(self) -> bool:
        return self._file.isatty()

    def write(self, data: "ReadableBuffer") -> int:
        chunk = bytes(data)
        with self._changed:
            if self.backlog > BACKLOG_MIB << 20:
                self.overflowed = True
                self._stopped.set()
            if not (self.overflowed or self.error):
                self._waiting.append(chunk)
                self.backlog += len(chunk)
                self._changed.notify_all()
        return len(chunk)

    def drain(self, seconds: float | None) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self.backlog or self.overflowed or self.error, seconds)

    def _write_out(self) -> None:
        while not self.error:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting)
                chunk = rest = b"".join(self._waiting)
                self._waiting.clear()
            try:
                while rest := rest[self._file.write(rest) or 0 :]:
                    # A parent process can hand down a descriptor that does not block.
                    time.sleep(0.01)
            except OSError as error:
                self.error = error
                self._stopped.set()
            with self._changed:
                self.backlog -= len(chunk)
                self._changed.notify_all()


class Streams:
    def __init__(self) -> None:
        self._stopped = threading.Event()
        self.out = NonBlockingWriter(sys.stdout, self._stopped)
        self.errors = NonBlockingWriter(sys.stderr or io.TextIOWrapper(io.BytesIO()), self._stopped)
        self.hurried = False
        """Set by a signal to leave, after which the program does not wait long for a reader."""

    @property
    def overflowed(self) -> bool:
        return self.out.overflowed or self.errors.overflowed

    def run(
        self,
        main: Callable[[], Awaitable[object]],
        exits: signals.Exits,
        *,
        heeds: Callable[[int], bool] = lambda number: True,
        on_stall: Callable[["Streams"], None] = lambda streams: None,
    ) -> None:
        """As `signals.run`. It also leaves once the output cannot be written, or a stream is given up."""

        def hurries(number: int) -> bool:
            self.hurried |= (heeded := heeds(number))
            return heeded

        async def leave_if_unread() -> None:
            while not (self.out.error or self.overflowed):
                await trio.to_thread.run_sync(self._stopped.wait, abandon_on_cancel=True)
                self._stopped.clear()
            on_stall(self)
            exits.leave()

        signals.run(main, exits, leave_if_unread, heeds=hurries)


@contextlib.contextmanager
def unblocked() -> Iterator[Streams]:
    """Meanwhile `print` never waits. Raises `Unread` at the end if a stream was given up."""
    streams, before = Streams(), (sys.stdout, sys.stderr)
    sys.stdout, sys.stderr = streams.out.text, streams.errors.text
    try:
        yield streams
    finally:
        for writer in (streams.out, streams.errors):
            writer.drain(_LAST_WORDS_SECONDS if streams.hurried or streams.overflowed else None)
        # Where nobody reads the errors, the last of them must not keep the program from ending.
        sys.stdout, sys.stderr = before[0], sys.stderr if streams.errors.backlog else before[1]
    if streams.overflowed:
        raise Unread(UNREAD)
