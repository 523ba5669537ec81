"""The arena's speed: beside the first release's, on two cores against one, and with a bot in a process.

Usage: python scripts/bench/arena.py [release] [cores] [apart]

Each figure is a whole command, start-up included. `cores` is time on the clock, so it needs a quiet machine.
"""

import io
import os
import subprocess
import sys
import tarfile
import time
from pathlib import Path

from measuring import scratch_home

ROOT = Path(__file__).parents[2]
RELEASE = "e0cfd62"


def seconds(folder: Path, *arguments: object) -> tuple[float, float]:
    """CPU time of every process, and time on the clock, for the p2pdomino that is in `folder`."""
    before, started = sum(os.times()[2:4]), time.perf_counter()
    command = [sys.executable, "-m", "p2pdomino", "arena", *map(str, arguments)]
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return sum(os.times()[2:4]) - before, time.perf_counter() - started


def release(scratch: Path) -> None:
    archive = subprocess.run(
        ["git", "archive", RELEASE, "p2pdomino"], cwd=ROOT, check=True, capture_output=True
    )
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(scratch, filter="data")
    for *bots, deals in (("random", "random", 2000), ("steady", "easy", 1000)):
        arguments = ("partnership", *bots, "--deals", deals, "--jobs", 2)
        runs = [[seconds(folder, *arguments)[0] for folder in (scratch, ROOT)] for _ in range(2)]
        old, new = map(min, zip(*runs, strict=True))
        print(f"{' v '.join(bots)}, {deals} deals: {new:.2f} s of CPU, was {old:.2f}: {old / new:.2f} times")


def cores(scratch: Path) -> None:
    for *bots, deals in (("strong", "steady", 32), ("steady", "easy", 3000)):
        one, two = (seconds(ROOT, "partnership", *bots, "--deals", deals, "--jobs", n)[1] for n in (1, 2))
        print(f"{' v '.join(bots)}, {deals}: {one:.1f} s on 1 core, {two:.1f} on 2: {one / two:.2f} times")


def apart(scratch: Path) -> None:
    (scratch / "bot.py").write_text("def first(view):\n    return view.legal_moves[0]\n")
    bots = ("block", f"{scratch / 'bot.py'}:first", "random", "--jobs", 1)
    for deals in (100, 1000):
        print(f"A bot in a file, {deals} deals: {seconds(ROOT, *bots, '--deals', deals)[0]:.1f} s of CPU")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (release, cores, apart)}
    with scratch_home() as home:
        for name in sys.argv[1:] or parts:
            parts[name](home)
