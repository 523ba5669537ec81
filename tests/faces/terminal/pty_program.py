"""The real program in a pseudo-terminal, with pyte reading its screen."""

import os
import re
import select
import signal
import struct
import sys
import time

import pyte
import pytest

from p2pdomino.store.home import save_name, saved_name
from tests.programs import hurry, is_forked, started

if sys.platform != "win32":
    import fcntl
    import pty
    import termios

ENTER, ESC, TAB, CTRL_C = "\r", "\x1b", "\t", "\x03"
UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
PATIENCE = 60
# Without compiled files, every start takes three times as long.
_NOT_INHERITED = ("NO_COLOR", "COLUMNS", "LINES", "PYTHONDONTWRITEBYTECODE")
# The program without its pauses for people to follow: bots are paced only for someone at a terminal.
BRISK = (
    "-c",
    "import os, p2pdomino.client.pace as pace, p2pdomino.cli as cli\n"
    "os.isatty = lambda _: False\n"
    "pace.DRAWN = pace.DRAWN._replace(beat=0.02, double_press=0.02)\n"
    "cli.main()",
)


class Program:
    def __init__(self, *arguments, size=(80, 24), env=None, python=("-m", "p2pdomino"), first_run=False):
        if sys.platform == "win32":
            pytest.skip("Windows has no pseudo-terminal of this kind")
        if not (first_run or saved_name()):
            save_name("Sam")
        self.screen = pyte.Screen(*size)
        self.written = b""
        self._stream = pyte.ByteStream(self.screen)
        self.master, self._slave = pty.openpty()
        self._set_size(*size)
        self._modes = termios.tcgetattr(self._slave)
        inherited = {k: v for k, v in os.environ.items() if k not in _NOT_INHERITED}
        env = {**inherited, "TERM": "xterm-256color", "LC_ALL": "C.UTF-8", **(env or {})}
        options = dict.fromkeys(("stdin", "stdout", "stderr"), self._slave) | {"start_new_session": True}
        # A fork takes its terminal by itself.
        if not is_forked(python, env, options):
            options["preexec_fn"] = lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0)
        self.process = started(*python, *arguments, env=env, **options)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    @property
    def text(self):
        columns = range(self.screen.columns)
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return "\n".join("".join(row[x].data for x in columns) for row in rows)

    @property
    def restored(self):
        """Line editing is back, and the alternate screen and mouse reports are off."""
        on_then_off = ((b"\x1b[?1049h", b"\x1b[?1049l"), (b"\x1b[?1000h", b"\x1b[?1000l"))
        switched_off = all(self.written.rfind(on) <= self.written.rfind(off) for on, off in on_then_off)
        return switched_off and termios.tcgetattr(self.master) == self._modes

    @property
    def parting_words(self):
        """What was printed after the full screen closed."""
        after = self.written.rpartition(b"\x1b[?1049l")[2].decode()
        return re.sub(r"\x1b\[[0-9;?]* ?[a-zA-Z]", "", after).strip()

    def read(self, seconds):
        """Take in output, waiting at most `seconds` for the first of it. Returns whether any came."""
        came = False
        while select.select([self.master], [], [], 0 if came else seconds)[0]:
            try:
                data = os.read(self.master, 65536)
            except OSError:
                data = b""
            if not data:
                break
            self.written += data
            self._stream.feed(data)
            came = True
        return came

    def press(self, *keys):
        for key in keys:
            os.write(self.master, key.encode())

    def click(self, x, y):
        self.press(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    def see(self, pattern, *, pressing=None):
        """Wait until the screen matches, and return the match. `pressing` is repeated meanwhile."""
        deadline, pressed = time.monotonic() + PATIENCE * (3 if pressing else 1), 0
        while not (found := re.search(pattern, self.text)):
            gone = self.process.poll() is not None
            came = self.read(0.05)
            assert came or (not gone and time.monotonic() < deadline), f"no {pattern!r} in:\n{self.text}"
            if pressing and not came and time.monotonic() > pressed + 0.05:
                assert time.monotonic() < deadline, f"no {pattern!r} in:\n{self.text}"
                self.press(pressing)
                self.read(1)
                pressed = time.monotonic()
        # The rest of the same frame may still be on its way.
        while self.read(0.03):
            pass
        return found

    def resize(self, columns, lines):
        self.screen.resize(lines, columns)
        self._set_size(columns, lines)
        self.process.send_signal(signal.SIGWINCH)

    def hurry(self):
        hurry(self.process)

    def hang_up(self):
        for descriptor in (self.master, self._slave):
            if descriptor is not None:
                os.close(descriptor)
        self.master = self._slave = None

    def ends(self):
        """Wait for the exit code."""
        deadline = time.monotonic() + PATIENCE
        while self.read(0.05) or self.process.poll() is None:
            assert time.monotonic() < deadline, f"still running:\n{self.text}"
        self.read(0)
        return self.process.returncode

    def _set_size(self, columns, lines):
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", lines, columns, 0, 0))
