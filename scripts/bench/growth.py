"""Whether time and memory grow no faster than the work: verifying, joining late, and watchers.

Usage: python scripts/bench/growth.py

Each job runs at its usual size and at ten times that, on a table in memory with the real nodes.
Time is the best CPU time of three; memory is the peak that Python allocated, in a run of its own.
"""

import time
import tracemalloc
from collections.abc import Callable

from p2pdomino import Rules, bots
from p2pdomino.node import inputs
from p2pdomino.node.host.lobby import terms_of
from p2pdomino.node.record.ledger import Ledger
from p2pdomino.store.record_file import FIRST_LINE, parse
from p2pdomino.testing import Table
from p2pdomino.testing.network import Machine, Network
from p2pdomino.wire.frames import pack
from p2pdomino.wire.messages import Hello

Job = Callable[[], object]


def played(rounds: int) -> tuple[Network, Machine]:
    network = Network()
    host = network.machine("Host")
    terms = terms_of(
        Rules.named("draw", rounds=rounds), "Host", sealed=False, turn_seconds=None, grace_seconds=30
    )
    network.boot(host, inputs.Open(terms, 4, ["random"] * 4), watch=True)
    return network, host


def verifying(rounds: int) -> Job:
    data = FIRST_LINE + b"".join(played(rounds)[1].record)
    return lambda: Ledger.read(parse(data).frames)


def joining_late(rounds: int) -> Job:
    network, host = played(rounds)

    def join() -> None:
        watcher = network.machine("Watcher")
        network.boot(watcher, inputs.Join(host.address), watch=True)
        network.advance(0.2)
        assert watcher.record == host.record
        network.crash(watcher)

    return join


def watching(watchers: int) -> Job:
    def match() -> None:
        table = Table(Rules.named("draw", rounds=2), 2)
        for _ in range(watchers):
            table.connect().send(pack(Hello(1, watch=True)))
        table.play_out(bots.named("easy", seed=1))

    return match


def measure(job: Job) -> tuple[float, float]:
    seconds = []
    for _ in range(3):
        began = time.process_time()
        job()
        seconds.append(time.process_time() - began)
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return 1000 * min(seconds), peak / 2**20


def main() -> None:
    jobs = [("verify", verifying, 10, "rounds"), ("join late", joining_late, 10, "rounds")]
    for name, job, size, unit in [*jobs, ("a match", watching, 20, "watchers")]:
        (ms, mib), (more_ms, more_mib) = measure(job(size)), measure(job(10 * size))
        print(
            f"{name:10}{size} and {10 * size} {unit}: {ms:.0f} and {more_ms:.0f} ms ({more_ms / ms:.1f}x), "
            f"{mib:.2f} and {more_mib:.2f} MiB ({more_mib / mib:.1f}x)"
        )


if __name__ == "__main__":
    main()
