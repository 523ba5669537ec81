"""Locking and flushing, which each system spells differently, and paths that must not raise."""

import contextlib
import os
import sys
from pathlib import Path

from p2pdomino.wire.text import clean

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl


def try_lock(descriptor: int) -> bool:
    """Held until the file is closed or the process dies, however it dies."""
    try:
        if sys.platform == "win32":
            # Locks there also bar reading, so this one lies far past the end of any record.
            os.lseek(descriptor, 2**30, os.SEEK_SET)
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except OSError:
        # Some network drives have no locks; a record there is still better than none.
        pass
    return True


def flush(descriptor: int) -> None:
    if sys.platform == "darwin":
        # There, fsync stops at the drive's own cache.
        with contextlib.suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    getattr(os, "fdatasync", os.fsync)(descriptor)


def flush_folder(folder: Path) -> None:
    """A new name is on disk only once its folder is."""
    if sys.platform != "win32":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def written_at(path: Path | None) -> float:
    """0 for a file that is gone or out of reach."""
    try:
        return path.stat().st_mtime if path else 0
    except OSError:
        return 0


def expanded(path: str | os.PathLike[str]) -> Path:
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path.expanduser raises for an unknown user)


def shown(path: Path) -> str:
    return clean(str(path), 400)
