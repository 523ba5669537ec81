"""What takes real processes on loopback: starting, a host's memory, coming back, taking over, sealed deals.

Usage: python scripts/bench/processes.py

Every node is a process of its own, and times are taken as its JSON lines arrive.
"""

import json
import signal
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from queue import Queue
from typing import Any

from measuring import peak_mib, scratch_home

PROGRAM = [sys.executable, "-m", "p2pdomino"]
GRACE = 4
Line = dict[str, Any]


class Node:
    def __init__(self, lines: "Queue[tuple[Node, Line]]", *arguments: object) -> None:
        command = [*PROGRAM, *map(str, arguments), "--jsonl"]
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, bufsize=0
        )
        threading.Thread(target=self._read, args=(lines,), daemon=True).start()

    def _read(self, lines: "Queue[tuple[Node, Line]]") -> None:
        assert self.process.stdout
        for text in open(self.process.stdout.fileno(), "rb", closefd=False):  # noqa: SIM115
            lines.put((self, json.loads(text) | {"at": time.monotonic()}))

    def send(self, **line: object) -> float:
        assert self.process.stdin
        sent = time.monotonic()
        self.process.stdin.write(json.dumps(line).encode() + b"\n")
        return sent

    def move(self, turn: Line) -> float:
        return self.send(type="move", id=turn["id"], move=turn["legal"][0])


class Table:
    def __init__(self, stack: ExitStack, players: int, *arguments: object) -> None:
        self._stack, self._lines = stack, Queue[tuple[Node, Line]]()
        self.nodes: list[Node] = []
        self.host = self._start("host", *arguments, "--port", 0)
        address = self.next("listening")[1]["address"]
        for seat in range(1, players):
            self._start("join", address)
            while self.next("joined")[1]["seat"] < seat:
                pass
        time.sleep(1)
        self.started = self.host.send(type="start")

    def next(self, *kinds: str) -> tuple[Node, Line]:
        while True:
            node, line = self._lines.get(timeout=60)
            if line["type"] in kinds or line.get("code") in kinds:
                return node, line

    def _start(self, *arguments: object) -> Node:
        self.nodes.append(node := Node(self._lines, *arguments))
        self._stack.callback(node.process.wait)
        self._stack.callback(node.process.kill)
        return node


@contextmanager
def table_of(players: int, *arguments: object) -> Iterator[Table]:
    with scratch_home(), ExitStack() as stack:
        yield Table(stack, players, *arguments)


def help_seconds() -> float:
    began = time.monotonic()
    subprocess.run([*PROGRAM, "--help"], stdout=subprocess.DEVNULL, check=True)
    return time.monotonic() - began


def host_mib() -> float:
    with table_of(4, "spinner") as table:
        peak = 0.0
        while (found := table.next("turn", "match_over"))[1]["type"] == "turn":
            peak = peak_mib(table.host.process.pid)
            found[0].move(found[1])
        return peak


def back_seconds(outage: float) -> float:
    """The host stops answering, as when the network is gone, while a guest's move is on its way."""
    with table_of(2, "block") as table:
        while (found := table.next("turn"))[0] is table.host:
            table.host.move(found[1])
        table.host.process.send_signal(signal.SIGSTOP)
        found[0].move(found[1])
        time.sleep(outage)
        table.host.process.send_signal(signal.SIGCONT)
        back = time.monotonic()
        while (seen := table.next("moved"))[0] is not found[0] or seen[1]["at"] < back:
            pass
        return seen[1]["at"] - back


def take_over_seconds(how: signal.Signals) -> float:
    """From the end of the grace time until the round has been moved in again."""
    with table_of(4, "block", "--grace-seconds", GRACE) as table:
        node, turn = table.next("turn")
        table.host.process.send_signal(how)
        gone = time.monotonic()
        table.next("take_over")
        if node is not table.host:
            node.move(turn)
        return table.next("moved")[1]["at"] - gone - GRACE


def sealed_deal_seconds(game: str, players: int) -> float:
    """From `start` to the first turn."""
    with table_of(players, game, "--sealed") as table:
        return table.next("turn")[1]["at"] - table.started


def sealed_draw_seconds(game: str, players: int) -> list[float]:
    """From sending `draw` to the turn that shows the tile."""
    seconds: list[float] = []
    with table_of(players, game, "--sealed") as table:
        node, turn = table.next("turn")
        while len(seconds) < 30:
            time.sleep(0.02)
            sent, drew = node.move(turn), turn["legal"][0] == "draw"
            node, turn = table.next("turn")
            if drew:
                seconds.append(turn["at"] - sent)
    return seconds


def show(name: str, seconds: list[float]) -> None:
    print(f"{name:52}median {statistics.median(seconds):.3f} s, worst of {len(seconds)} {max(seconds):.3f} s")


def main() -> None:
    show("--help", [help_seconds() for _ in range(10)])
    print(f"{'A four-player host, ten rounds of spinner':52}peak {host_mib():.1f} MiB")
    show("Playing again after an outage of 2 to 8 s", [back_seconds(outage) for outage in (2, 3.5, 5, 8)])
    show("Take-over past the grace time, host killed", [take_over_seconds(signal.SIGKILL) for _ in range(3)])
    show("Take-over past the grace time, host silent", [take_over_seconds(signal.SIGSTOP) for _ in range(3)])
    for game, players, tiles in (("classic", 4, 28), ("mexican-train", 8, 91)):
        deals = [sealed_deal_seconds(game, players) for _ in range(5)]
        show(f"Sealed deal, {players} players, {tiles} tiles", deals)
    for players in (4, 8):
        show(f"Sealed draw, {players} players", sealed_draw_seconds("chicken-foot", players))


if __name__ == "__main__":
    main()
