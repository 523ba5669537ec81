"""Runs the tests, or with --quick a part of them. Arguments go to pytest."""

import os
import sys
from pathlib import Path

from checkout import ROOT, become_python, ready

IN_MEMORY = Path("/dev/shm")


def has_room_in_memory() -> bool:
    if sys.platform != "linux" or not os.access(IN_MEMORY, os.W_OK):
        return False
    found = os.statvfs(IN_MEMORY)
    return found.f_bavail * found.f_frsize > 1 << 30 and not found.f_flag & os.ST_NOEXEC


ready("[test]")
os.chdir(ROOT)
os.environ["P2PDOMINO_BIND"] = "127.0.0.1"
# Every worker, and every program that starts cold, would compile the package again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# A table flushes each entry, which takes milliseconds on a disk.
if has_room_in_memory():
    os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", str(IN_MEMORY))
# Many tests only wait for a program, so there are more workers than cores. Each collects all tests anew.
cores = os.cpu_count() or 1
workers = min(8, cores + 1 if "--quick" in sys.argv else 2 * cores)
options = "-n", str(workers), "--dist", "worksteal", "-o", "tmp_path_retention_policy=failed"
become_python("-m", "pytest", *options, *sys.argv[1:])
