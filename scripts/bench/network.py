"""One move's way to four seats, and 100 tables in one process, beside a bare trio relay and boardgame.io.

Usage: python scripts/bench/network.py [--moves N] [--seconds N] [--tables N] [--gap SECONDS] [--runs N]

The server is one process and all the players are another. boardgame.io is installed into build/ with npm.
"No flush" is the same code with flushing switched off. "Host alone" keeps every signature and flush, and has
guests that check nothing.
The contenders take turns, and each figure is the median of its runs.
"""

import argparse
import json
import os
import resource
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

from measuring import BUILD, peak_mib, percentile, scratch_home

CONTENDERS = Path(__file__).parent / "contenders"
OURS, TRUSTING, RELAY = (
    [sys.executable, str(CONTENDERS / f"{name}.py")] for name in ("ours", "trusting", "relay")
)
PEER = ["node", str(CONTENDERS / "boardgame_io.js")]
GAP_SECONDS = 0.005


class Figures(NamedTuple):
    p50: float
    p99: float
    mib: float


def run(command: list[str], tables: int, moves: int, gap: float, flush: bool) -> Figures:
    os.environ["BENCHMARK_FLUSH"] = "yes" if flush else "no"
    with (
        scratch_home(),
        subprocess.Popen([*command, "serve", str(tables)], stdout=subprocess.PIPE) as server,
    ):
        try:
            addresses = next(line for line in server.stdout or () if line.startswith(b"["))
            play = [*command, "play", addresses.decode(), str(moves), str(gap)]
            seconds = json.loads(subprocess.run(play, stdout=subprocess.PIPE, check=True, timeout=600).stdout)
            return Figures(
                1000 * percentile(seconds, 0.5), 1000 * percentile(seconds, 0.99), peak_mib(server.pid)
            )
        finally:
            server.kill()


def flush_alone(count: int) -> tuple[float, float]:
    seconds = []
    with scratch_home() as home, (home / "flushed").open("wb", buffering=0) as file:
        for _ in range(count):
            time.sleep(GAP_SECONDS)
            began = time.perf_counter()
            file.write(bytes(180))
            os.fdatasync(file.fileno())
            seconds.append(time.perf_counter() - began)
    return 1000 * percentile(seconds, 0.5), 1000 * percentile(seconds, 0.99)


def install_peer() -> bool:
    if not shutil.which("npm"):
        print("npm is not installed, so boardgame.io is left out.")
        return False
    if not (BUILD / "node_modules" / "boardgame.io").exists():
        subprocess.run(["npm", "install", "--silent", "--prefix", BUILD, "boardgame.io@0.50"], check=True)
    os.environ.update(NODE_PATH=str(BUILD / "node_modules"), NODE_ENV="production")
    return True


def compare(title: str, peers: dict[str, list[str]], tables: int, moves: int, gap: float, runs: int) -> None:
    ours = {"p2pdomino": (OURS, True), "no flush": (OURS, False), "host alone": (TRUSTING, True)}
    if tables > 100:
        # One process cannot stand for so many guests that check.
        ours = {"host alone": ours["host alone"]}
    contenders = {name: (command, True) for name, command in peers.items()} | ours
    taken: dict[str, list[Figures]] = {name: [] for name in contenders}
    for _ in range(runs):
        for name, (command, flush) in contenders.items():
            taken[name].append(run(command, tables, moves, gap, flush))
    figures = {
        name: Figures(*map(statistics.median, zip(*rows, strict=True))) for name, rows in taken.items()
    }
    print(f"{title}\n{'':14}{'p50 ms':>8}{'p99 ms':>8}{'MiB':>6}")
    for name, row in figures.items():
        print(f"{name:14}{row.p50:8.2f}{row.p99:8.2f}{row.mib:6.0f}")
    for name in ours:
        for peer in peers:
            pairs = zip(Figures._fields, figures[name], figures[peer], strict=True)
            print(f"  {name} to {peer}:", ", ".join(f"{field} {a / b:.2f}x" for field, a, b in pairs))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--moves", type=int, default=1000, help="at the single table; 0 leaves it out")
    parser.add_argument(
        "--seconds", type=int, default=20, help="of play at the many tables; 0 leaves them out"
    )
    parser.add_argument("--tables", type=int, default=100, help="how many play at once")
    parser.add_argument("--gap", type=float, default=1, help="seconds between the moves of each of those")
    parser.add_argument("--runs", type=int, default=3, help="of each contender")
    options = parser.parse_args()
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 32768), most))
    peer = {"boardgame.io": PEER} if install_peer() else {}

    if options.moves:
        compare(
            "One move to four seats",
            {"trio relay": RELAY, **peer},
            1,
            options.moves,
            GAP_SECONDS,
            options.runs,
        )
        print("  the flush alone: p50 {:.2f} ms, p99 {:.2f} ms".format(*flush_alone(500)))
    if options.seconds:
        many = f"{options.tables:,} tables, each with a move every {options.gap:g} s"
        compare(many, peer, options.tables, round(options.seconds / options.gap), options.gap, options.runs)


if __name__ == "__main__":
    main()
