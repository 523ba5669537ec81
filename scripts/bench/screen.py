"""The full screen, measured from outside through a pseudo-terminal.

Key to screen in the largest Spinner position, CPU at an idle table, and the time to the first screen against
an empty prompt_toolkit application. Needs Linux, for the CPU figures, and the test dependencies.
"""

import os
import select
import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2]))

from measuring import cpu_seconds

from tests.faces.terminal.pty_program import LEFT, RIGHT, TAB, Program

PRESSES = 400
IDLE_SECONDS = 10
STARTS = 15
SEEDS = 150
EMPTY_APPLICATION = """
from prompt_toolkit.application import Application
from prompt_toolkit.layout import FormattedTextControl, Layout, Window
Application(Layout(Window(FormattedTextControl("Play against bots"))), full_screen=True).run()
"""


def show_largest_position() -> None:
    """The real window and room, at the turn with the most tiles and ends to draw among many seeded rounds."""
    import trio

    from p2pdomino.faces.terminal.window import Window
    from p2pdomino.faces.tty import Terminal
    from p2pdomino.rules import Rules
    from p2pdomino.screens.start.home import Home
    from tests.faces.terminal.states import Seat, playing, positions

    def size(state):
        view = state.view
        return 66 - len(view.unseen) + len(view.layout.ends)

    rounds = (positions(Rules.named("spinner"), players, seed) for players in (2, 8) for seed in range(SEEDS))
    turns = (game for moves in rounds for game in moves if len({m.tile for m in game.legal_moves()}) > 1)
    state = max((playing(game, game.turn) for game in turns if game.view(None).boneyard < 4), key=size)
    Window(Terminal(), Seat(state).view, Home()).run(trio.sleep_forever)


def answer_time(program: Program, key: str) -> tuple[float, float]:
    """Seconds from a key to the last byte that it brings: on the clock, and of the program's own CPU."""
    used, began = cpu_seconds(program.process.pid), time.perf_counter()
    program.press(key)
    last = None
    while select.select([program.master], [], [], 5 if last is None else 0.02)[0]:
        os.read(program.master, 65536)
        last = time.perf_counter()
    assert last is not None, "the key changed nothing"
    return last - began, cpu_seconds(program.process.pid) - used


def spread(seconds: tuple[float, ...]) -> str:
    p99 = sorted(seconds)[len(seconds) * 99 // 100]
    return f"median {statistics.median(seconds) * 1000:.1f} ms, p99 {p99 * 1000:.1f} ms"


def key_to_screen(size: tuple[int, int]) -> None:
    with Program("--show", size=size, python=(__file__,)) as program:
        ends = program.see(r"(\d+) open ends|waits")[0]
        for name, keys in (("arrows", (RIGHT, RIGHT, LEFT)), ("Tab", (TAB,))):
            clock, cpu = zip(
                *(answer_time(program, keys[n % len(keys)]) for n in range(PRESSES)), strict=True
            )
            print(f"key to screen, {size[0]}x{size[1]}, {ends}, {name}: {spread(clock)} (CPU: {spread(cpu)})")


def idle_cpu(*arguments: object) -> None:
    with Program(*arguments) as program:
        program.see("YOUR TURN.*\n(?s:.*)Enter (plays|opens|draws)")
        program.read(1)
        used, began = cpu_seconds(program.process.pid), time.monotonic()
        while time.monotonic() < began + IDLE_SECONDS:
            program.read(1)
        share = (cpu_seconds(program.process.pid) - used) / (time.monotonic() - began)
        print(f"idle at `{' '.join(map(str, arguments))}`: {share:.2%} of a core")


def time_to_first_screen(*python: str) -> float:
    began = time.perf_counter()
    with Program(python=python) as program:
        written = b""
        while b"Play against bots" not in written:
            written += os.read(program.master, 65536)
        return time.perf_counter() - began


def first_screen() -> None:
    # Taken in turns, so that both feel the same load.
    pairs = [
        (time_to_first_screen("-m", "p2pdomino"), time_to_first_screen("-c", EMPTY_APPLICATION))
        for _ in range(STARTS)
    ]
    ours, empty = map(statistics.median, zip(*pairs[1:], strict=True))
    print(f"first screen: {ours * 1000:.0f} ms; empty application {empty * 1000:.0f} ms; {ours / empty:.2f}x")


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(P2PDOMINO_HOME=home, P2PDOMINO_BIND="127.0.0.1")
        # Both programs start from compiled files, as installed ones do.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = str(Path(home, "compiled"))
        first_screen()
        for size in ((80, 24), (160, 50)):
            key_to_screen(size)
        idle_cpu("play", "spinner", "--bots", 3)
        idle_cpu("host", "spinner", "--bots", 3, "--players", 4, "--port", 0, "--turn-seconds", 120)


if __name__ == "__main__":
    show_largest_position() if "--show" in sys.argv else main()
