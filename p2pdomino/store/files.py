"""The two things that the standard library spells differently on each system: locking and flushing."""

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
    except OSError:
        return False
    return True


def flush(descriptor: int) -> None:
    getattr(os, "fdatasync", os.fsync)(descriptor)


def flush_folder(folder: Path) -> None:
    """A new name is on disk only once its folder is."""
    if sys.platform != "win32":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def shown(path: Path) -> str:
    return clean(str(path), 400)
