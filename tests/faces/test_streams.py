"""Output that nobody reads, with real processes."""

import contextlib
import json
import os
import subprocess
import sys
import threading

import pytest

from tests.faces.terminal.pty_program import Program
from tests.programs import PATIENCE, p2pdomino, started

SHORT = ("block", "--rule", "hand_size=3", "--rule", "rounds=1", "--players", 2, "--bots", 1, "--no-seat")
CHATTY = "def chatty(view):\n    print('hmm' * 50_000)\n    return view.legal_moves[0]\n"


def fill(pipe):
    if sys.platform == "win32":
        os.write(pipe, b"\n" * 4096)  # All that a pipe holds there.
        return
    os.set_blocking(pipe, False)
    with contextlib.suppress(BlockingIOError):
        while True:
            os.write(pipe, b"\n" * 4096)
    os.set_blocking(pipe, True)


@contextlib.contextmanager
def stalled(*arguments, streams):
    """The program with these streams on pipes that are full already; and a file to read each from."""
    pipes = {name: os.pipe() for name in streams}
    for _, into in pipes.values():
        fill(into)
    others = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with contextlib.ExitStack() as stack:
        ends = {name: into for name, (_, into) in pipes.items()}
        process = stack.enter_context(started("-m", "p2pdomino", *arguments, bufsize=0, **(others | ends)))
        stack.callback(process.kill)
        for into in ends.values():
            os.close(into)
        yield process, [stack.enter_context(os.fdopen(out)) for out, _ in pipes.values()]


@pytest.mark.parametrize("stream", ["stdout", "stderr"])
def test_a_bot_plays_on_while_nobody_reads_and_nothing_is_lost(programs, tmp_path, stream):
    (tmp_path / "bot.py").write_text(CHATTY)
    host = programs.host("ann", *SHORT)
    with stalled("join", host.address, "--bot", f"{tmp_path}/bot.py:chatty", streams=[stream]) as (
        bot,
        [late],
    ):
        other = bot.stderr if stream == "stdout" else bot.stdout
        threading.Thread(target=other.read, daemon=True).start()
        assert host.finish() == 0
        assert {notice["code"] for notice in host.of("notice")} <= {"left"}
        text = late.read()
        assert bot.wait(PATIENCE) == 0
    moves = [line for line in host.of("moved") if line["by"] == "player"]
    if stream == "stdout":
        assert [
            line for line in map(json.loads, text.strip().splitlines()) if line["type"] == "moved"
        ] == host.of("moved")
    else:
        assert text.split() == ["hmm" * 50_000] * len(moves)


def test_past_the_backlog_the_program_leaves_and_says_why():
    with stalled("host", "--port", 0, "--jsonl", streams=["stdout"]) as (host, _):
        with contextlib.suppress(OSError):
            host.stdin.write((json.dumps({"type": "x" * 120}) + "\n").encode() * 30_000)
        assert host.wait(PATIENCE) == 2
        assert b"More than 4 MiB of output is waiting" in host.stderr.read()


def test_ctrl_s_at_a_plain_host_holds_up_only_its_own_lines():
    with Program("host", *SHORT, "--port", 0, size=(200, 100)) as host:
        address = host.see(r"p2pdomino join (\S+)")[1]
        host.press("\x13")
        guest = p2pdomino("join", address, "--bot", "steady")
        assert (guest.returncode, json.loads(guest.stdout.splitlines()[-1])["type"]) == (0, "match_over")
        assert "Match over" not in host.text
        host.press("\x11")
        host.see("(?s)The match begins.*Match over")
        assert host.ends() == 0
