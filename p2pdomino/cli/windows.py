"""Makes a Windows process see its streams and its signals as the rest of the program expects them."""

import ctypes
import errno
import io
import msvcrt
import os
import signal
import sys
import time
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

assert sys.platform == "win32"

_CTRL_C, _CTRL_BREAK = 0, 1
# Windows itself allows five.
_LAST_SECONDS = 10


def settle_in() -> None:
    if sys.stdin is not None and not _is_console(sys.stdin):
        _settle_input(sys.stdin)
    sys.stdout, sys.stderr = _settled_output(sys.stdout), _settled_output(sys.stderr)
    signal.signal(signal.SIGBREAK, signal.default_int_handler)
    ctypes.windll.kernel32.SetConsoleCtrlHandler(_leave_first, True)


def _is_console(stream: TextIO) -> bool:
    """`isatty` says yes to every device, NUL included."""
    try:
        handle, mode = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno())), ctypes.c_ulong()
        return stream.isatty() and bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(mode)))
    except (OSError, ValueError):
        return False


def _encoding(stream: TextIO) -> str:
    """Python's own choice for a pipe or a file is the ANSI code page, which lacks most people's names."""
    return stream.encoding if os.environ.get("PYTHONIOENCODING") else "utf-8"


def _settle_input(stream: TextIO) -> None:
    if stream.isatty():
        empty, unused = os.pipe()
        os.dup2(empty, stream.fileno())
        os.close(empty)
        os.close(unused)
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(encoding=_encoding(stream))


def _settled_output(stream: TextIO) -> TextIO:
    if stream not in (sys.__stdout__, sys.__stderr__) or stream is None or _is_console(stream):
        return stream
    file = io.BufferedWriter(_Redirected(stream.fileno(), "w", closefd=False))
    return io.TextIOWrapper(file, _encoding(stream), stream.errors, line_buffering=True)


class _Redirected(io.FileIO):
    def isatty(self) -> bool:
        return False

    def write(self, data: "ReadableBuffer") -> int:
        try:
            return super().write(data)
        except OSError as error:
            if error.errno == errno.EINVAL:  # which is how a pipe says that its reader has gone
                raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from None
            raise


@ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)  # type: ignore[untyped-decorator]
def _leave_first(event: int) -> bool:
    """Runs on a thread of the system's. When the window closes, the process ends as soon as this returns."""
    if event == _CTRL_C:
        return False
    signal.raise_signal(signal.SIGBREAK)
    if event != _CTRL_BREAK:
        time.sleep(_LAST_SECONDS)
    return True
