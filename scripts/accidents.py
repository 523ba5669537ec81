"""Network accidents with real processes, each on a LAN of its own that is made of network namespaces.

    python scripts/accidents.py [--plain] [--sealed] [--verbose] [TRIAL...]

It needs Linux, root, iproute2 and nftables. No packet can leave the namespaces, and they are deleted after.
"""

import argparse
import contextlib
import itertools
import json
import os
import pty
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

GRACE = 8
PATIENCE = 60
HOME, OTHER = "192.0.2", "198.51.100"
_numbers = itertools.count()


def run(command: str) -> None:
    subprocess.run(command.split(), check=True)


class Player:
    """The program in a terminal, or on pipes. It moves only after `play_on`."""

    def __init__(self, lan: "Lan", name: str, arguments: str) -> None:
        self.name, self.plain, self._lan = name, lan.plain, lan
        self.lines: list[str] = []
        self._move: str | None = None
        self._plays = False
        self._news = threading.Condition()
        theirs, self._keys = pty.openpty()[::-1] if self.plain else os.pipe()
        command = ["-m", "p2pdomino", *arguments.split(), "--plain" if self.plain else "--jsonl"]
        self.process = lan.python(name, command, theirs)
        os.close(theirs)
        self._reader = threading.Thread(target=self._read)
        self._reader.start()

    def expect(self, words: str, line: str, seconds: float = PATIENCE) -> None:
        """Wait for `words` from the plain mode, or for a JSON `line`. Both are patterns."""
        pattern = words if self.plain else line
        with self._news:
            found = self._news.wait_for(lambda: re.search(pattern, "\n".join(self.lines)), seconds)
        assert found, f"{self.name} never said {pattern}"

    def type(self, line: str) -> None:
        with contextlib.suppress(OSError):
            os.write(self._keys, f"{line}\n".encode())

    def play_on(self) -> None:
        with self._news:
            self._plays = True
            if self._move is not None:
                self.type(self._move)
                self._move = None

    def quit(self) -> None:
        self.process.terminate()
        self.process.wait(PATIENCE)

    def end(self) -> None:
        self.process.kill()
        self.process.wait()
        self._reader.join()
        os.close(self._keys)

    def _read(self) -> None:
        for line in self.process.stdout or ():
            with self._news:
                self.lines.append(line)
                self._lan.note(f"{self.name}: {line.rstrip()[:200]}")
                if line.startswith("Your turn"):
                    self._move = ""
                elif line.startswith("{") and (turn := json.loads(line))["type"] == "turn":
                    self._move = json.dumps({"type": "move", "id": turn["id"], "move": turn["legal"][0]})
                if self._move is not None:
                    self._lan.dealt.set()
                if self._plays:
                    self.play_on()
                self._news.notify_all()


class Lan:
    """Each name is a machine, with a namespace and a data folder. A network is named by its addresses."""

    def __init__(self, cleanup: contextlib.ExitStack, *, plain: bool, sealed: bool) -> None:
        self.plain, self.sealed, self._cleanup = plain, sealed, cleanup
        self.folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
        self.log: list[str] = []
        self.dealt = threading.Event()
        self._id, self._began = f"p2pdomino-{os.getpid()}-{next(_numbers)}", time.monotonic()
        self._machines: set[str] = set()
        for bridge in (0, 1):
            self.ip("switch", f"link add lan{bridge} up type bridge")

    def note(self, text: str) -> None:
        self.log.append(f"{time.monotonic() - self._began:6.1f} {text}")

    def space(self, name: str) -> str:
        space = f"{self._id}-{name}"
        if name not in self._machines:
            self._machines.add(name)
            run(f"ip netns add {space}")
            self._cleanup.callback(run, f"ip netns delete {space}")
            run(f"ip -n {space} link set lo up")
        return space

    def ip(self, name: str, command: str) -> None:
        run(f"ip -n {self.space(name)} {command}")

    def plug(self, name: str, number: int, network: str = HOME) -> None:
        n = (HOME, OTHER).index(network)
        self.ip(name, f"link add eth{n} up type veth peer name {name}{n} netns {self.space('switch')}")
        self.ip("switch", f"link set {name}{n} up master lan{n}")
        self.ip(name, f"address add {network}.{number}/24 broadcast + dev eth{n}")

    def lease(self, name: str, number: int | None) -> None:
        self.note(f"{name} gets the address {number}")
        self.ip(name, "-4 address flush dev eth0")
        if number is not None:
            self.ip(name, f"address add {HOME}.{number}/24 broadcast + dev eth0")

    def cable(self, name: str, state: str) -> None:
        self.note(f"{name}'s link goes {state}")
        self.ip("switch", f"link set {name}0 {state}")

    def python(self, name: str, arguments: list[str], stdin: int | None = None) -> subprocess.Popen[str]:
        own = {"P2PDOMINO_HOME": str(self.folder / name), "P2PDOMINO_BIND": "", "P2PDOMINO_LANGUAGE": "en"}
        return subprocess.Popen(
            ["ip", "netns", "exec", self.space(name), sys.executable, *arguments],
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            env=os.environ | own,
        )

    def start(self, name: str, arguments: str) -> Player:
        self.note(f"{name} runs {arguments}")
        player = Player(self, name, arguments)
        self._cleanup.callback(player.end)
        return player

    def host(self, options: str) -> Player:
        self.plug("ann", 1)
        deal = "--sealed" if self.sealed else ""
        host = self.start("ann", f"host block --name ann --grace-seconds {GRACE} {deal} {options}")
        host.expect("p2pdomino join", "listening")
        return host

    def table(self, *networks: str, options: str = "") -> list[Player]:
        """A host and a guest on each of these networks, once the only round has been dealt."""
        players = [self.host(f"--rule rounds=1 --players {len(networks) + 1} {options}")]
        if OTHER in networks:
            self.plug("ann", 1, OTHER)
        for number, (name, network) in enumerate(zip(("bob", "cy", "dee"), networks, strict=False), 2):
            self.plug(name, number, network)
            players.append(self.start(name, f"join {network}.1 --name {name}"))
            players[-1].expect(name, "joined")
        assert self.dealt.wait(PATIENCE), "nobody was offered a turn"
        return players

    def finish(self, *players: Player, void: int = 0) -> None:
        for player in players:
            player.play_on()
        for player in players:
            player.expect("Match over", "match_over")
        (record,) = (self.folder / players[0].name / "records").glob("*.domino")
        report, _ = self.python(players[0].name, ["-m", "p2pdomino", "verify", str(record)]).communicate()
        assert f"Verified: 1 round, {void} void." in report, report

    def back(self, *guests: Player) -> str:
        began = time.monotonic()
        for guest in guests:
            guest.expect("You are back", '"connected"')
        return f"back after {time.monotonic() - began:.1f} s"


def new_address(lan: Lan) -> str:
    host, *guests = lan.table(HOME, HOME)
    lan.lease("ann", 101)
    result = lan.back(*guests)
    host.expect(f"join {HOME}.101", "new_address")
    lan.finish(host, *guests)
    return result


def overnight(lan: Lan) -> str:
    """All quit, and all have new addresses when they resume, the host last."""
    players = lan.table(HOME, HOME)
    for player in players:
        player.process.terminate()
    for number, player in enumerate(players, 101):
        player.quit()
        lan.lease(player.name, number)
    lan.finish(*(lan.start(player.name, "resume") for player in reversed(players)))
    return "the same round"


def host_cut_off(lan: Lan) -> str:
    host, guest = lan.table(HOME)
    lan.cable("ann", "down")
    host.expect("check your own network", "stranded")
    lan.cable("ann", "up")
    result = lan.back(guest)
    lan.finish(host, guest)
    assert not re.search("A bot plays|stand_in", "".join(host.lines))
    return result


def two_networks(lan: Lan) -> str:
    host, apart, *others = lan.table(OTHER, HOME, HOME)
    host.quit()
    apart.expect("another network", "other_network")
    lan.finish(*others, void=int(lan.sealed))
    return "the two on one network go on, and the third is told why"


def lossy_discovery(lan: Lan) -> str:
    lan.host("")
    lan.plug("bob", 2)
    rule = "chain in { type filter hook input priority 0; meta l4proto udp numgen random mod 5 0 drop; }"
    for name in ("ann", "bob"):
        nft = ["ip", "netns", "exec", lan.space(name), "nft", "-f", "-"]
        subprocess.run(nft, input=f"table inet loss {{\n{rule}\n}}", text=True, check=True)
    looks = (
        "import trio; from p2pdomino.net.discovery import find_tables;"
        "print(sum(not trio.run(find_tables) for _ in range(25)))"
    )
    missed = int(lan.python("bob", ["-c", looks]).communicate()[0])
    assert missed <= 1, f"{missed} of 25 looks missed the table"
    return f"{missed} of 25 looks missed the table, with 20% lost each way"


TRIALS = [new_address, overnight, host_cut_off, two_networks, lossy_discovery]


def main(trials: Sequence[Callable[[Lan], str]]) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="TRIAL", help=", ".join(t.__name__ for t in trials))
    for flag in ("--plain", "--sealed", "--verbose"):
        parser.add_argument(flag, action="store_true")
    options = parser.parse_args()
    if unknown := set(options.names) - {trial.__name__ for trial in trials}:
        parser.error(f"no such trial: {', '.join(sorted(unknown))}")

    def passes(trial: Callable[[Lan], str]) -> bool:
        with contextlib.ExitStack() as cleanup:
            lan = Lan(cleanup, plain=options.plain, sealed=options.sealed)
            try:
                passed, result = True, trial(lan)
            except AssertionError as error:
                passed, result = False, f"FAILED: {error}"
            log = lan.log if options.verbose or not passed else []
            print("\n".join([*log, f"{trial.__name__}: {result}"]), flush=True)
            return passed

    chosen = [trial for trial in trials if trial.__name__ in options.names] or trials
    with ThreadPoolExecutor(3) as pool:
        sys.exit(not all(list(pool.map(passes, chosen))))


if __name__ == "__main__":
    main(TRIALS)
