"""What the benchmarks share: a scratch data folder on loopback, percentiles, and a process's peak memory."""

import os
import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

BUILD = Path(__file__).parents[2] / "build"
"""On the checkout's own disk, so that a flush is a real one."""


@contextmanager
def scratch_home() -> Iterator[Path]:
    BUILD.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=BUILD) as home:
        os.environ.update(P2PDOMINO_HOME=home, P2PDOMINO_BIND="127.0.0.1")
        yield Path(home)


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


def peak_mib(pid: int) -> float:
    """Linux only."""
    return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1024
