"""How long `p2pdomino matches` takes to list 1,000 records, from the start of the process.

Usage: python scripts/bench/matches.py

The records are copies of one match between four bots. Time is the best of three.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from growth import played

from p2pdomino.store.record_file import FIRST_LINE

RECORDS = 1000


def seconds(home: str) -> tuple[float, float]:
    """On the clock, and of the CPU."""
    began, used = time.perf_counter(), sum(os.times()[2:4])
    command = [sys.executable, "-m", "p2pdomino", "matches"]
    # As once installed, the program is not compiled again at each start.
    env = os.environ | {"P2PDOMINO_HOME": home, "PYTHONDONTWRITEBYTECODE": ""}
    subprocess.run(command, env=env, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - began, sum(os.times()[2:4]) - used


def main() -> None:
    for rounds in (1, 10):
        frames = played(rounds)[1].record
        with tempfile.TemporaryDirectory() as home:
            (folder := Path(home, "records")).mkdir()
            for number in range(RECORDS):
                (folder / f"{number}.domino").write_bytes(FIRST_LINE + b"".join(frames))
            clock, cpu = min(seconds(home) for _ in range(3))
        print(f"{RECORDS} records of {len(frames)} entries: {clock:.2f} s, {cpu:.2f} s of CPU")


if __name__ == "__main__":
    main()
