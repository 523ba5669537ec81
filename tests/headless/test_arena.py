import json
import os
import random
import signal
import statistics
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from p2pdomino.bots import named
from p2pdomino.errors import BadInput
from p2pdomino.headless.arena import arena
from p2pdomino.headless.arena_report import Showing, Tally
from p2pdomino.headless.arena_workers import workers
from p2pdomino.rules import GAMES, Rules
from tests.ui.pty_program import Program

BLOCK = Rules.named("block")
BOTS = """
import os, pathlib, random
dice = random.Random(1)
calls = 0

def whim(view):
    print("thinking")
    return random.choice([dice.choice(view.legal_moves), view.legal_moves[0]])

def crash(view):
    os._exit(1)

def tires(view):
    global calls
    calls += 1
    folder = pathlib.Path(__file__).parent
    if calls == 1 and len(list(folder.glob("deal*"))) < 5:
        (folder / f"deal{random.random()}").touch()
    elif calls == 1:
        (folder / "stuck").touch()
        while True:
            pass
    return view.legal_moves[0]
"""


@pytest.fixture
def bots_file(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    (tmp_path / "mine.py").write_text(BOTS)
    return tmp_path / "mine.py"


def watcher(seen):
    """A bot that notes its seat and its first hand of each round."""

    def bot(view):
        if all(seat != view.seat for seat, _ in view.history):
            seen.append((view.seat, view.hand))
        return view.legal_moves[0]

    return bot


def test_each_bot_plays_each_deal_from_every_seat():
    seen = [[], [], []]
    report = arena(BLOCK, [watcher(hands) for hands in seen], deals=4)
    assert (report.deals, report.rounds) == (4, 12)
    assert len(set(seen[0])) == 12
    assert sorted(seen[0]) == sorted(seen[1]) == sorted(seen[2])
    assert [standing.name for standing in report.standings] == ["bot #1", "bot #2", "bot #3"]


def test_two_bots_play_a_team_game_as_two_teams():
    ours = []
    arena(Rules.named("partnership"), [watcher(ours), "steady"], deals=1)
    assert [{seat for seat, _ in ours[:2]}, {seat for seat, _ in ours[2:]}] == [{0, 2}, {1, 3}]


def test_the_luck_of_the_deal_cancels_between_equal_bots():
    report = arena(BLOCK, ["steady", "steady"], deals=30)
    first, second = report.standings
    assert (first.lead.low, first.lead.high) == (0, 0)
    assert first.points == second.points and first.points.mean > 0
    assert "Too close to call" in str(report)


@pytest.mark.parametrize("game", GAMES)
def test_the_better_bot_leads_whether_points_are_good_or_bad(game):
    rules = Rules.named(game)
    report = arena(rules, ["random", "steady"], deals=30 if rules.lowest_wins else 200)
    worse, better = report.standings
    gap = better.points.mean - worse.points.mean
    assert better.lead.mean == pytest.approx(-gap if rules.lowest_wins else gap)
    assert better.lead.low > 0 > worse.lead.high
    assert str(report).endswith("steady is the stronger.")


def test_a_seed_gives_one_result_whatever_the_executor(bots_file):
    def run(executor, seed=3):
        return arena(
            BLOCK, [f"{bots_file}:whim", "easy", named("random", 5)], deals=40, seed=seed, executor=executor
        )

    before = random.getstate()
    alone = run(None)
    assert random.getstate() == before
    with ThreadPoolExecutor(3) as threads, workers(2) as processes:
        assert run(threads) == run(processes) == alone
    assert run(None, seed=4).standings != alone.standings


def test_the_report_so_far_is_the_report_of_a_shorter_run():
    reports = []
    arena(BLOCK, ["easy", "steady"], deals=6, progress=reports.append)
    assert [report.deals for report in reports] == [1, 2, 3, 4, 5, 6]
    assert reports[3] == arena(BLOCK, ["easy", "steady"], deals=4)


def test_points_have_students_interval_and_wins_have_wilsons():
    points, tally = [3, 9, 4, 0, 12, 7, 7, 1, 5, 2], Tally()
    for score in points:
        tally.add(Showing(won=1, points=score, seconds=[0.001] * 19 + [0.5 if score > 8 else 0.001]))
    standing = tally.standing("bot", rounds_a_deal=1, rivals=1)
    margin = 2.262 * statistics.stdev(points) / 10**0.5
    assert (standing.points.low, standing.points.high) == pytest.approx((5 - margin, 5 + margin), abs=0.005)
    assert (standing.won.low, standing.won.high) == pytest.approx((0.7225, 1), abs=0.0001)
    assert (standing.move_seconds, standing.move_seconds_p99) == pytest.approx((0.00599, 0.001))


def divides(view):
    return view.legal_moves[1 // 0]


def quits(view):
    sys.exit()


def spins(view):
    while True:
        time.sleep(0.001)


@pytest.mark.parametrize(
    ("bot", "causes"),
    [
        (divides, ["divides raised ZeroDivisionError", "test_arena.py", "legal_moves[1 // 0]"]),
        (quits, ["quits raised SystemExit"]),
        (lambda view: "draw", ["chose 'draw'."]),
        (lambda view: None, ["returned None, which is not a move"]),
        (spins, ["spins gave no move in 0.5 seconds", "in spins"]),
    ],
)
def test_a_bot_that_fails_gives_its_author_the_cause_and_the_position(bot, causes):
    seen = []
    arena(BLOCK, [watcher(seen), "steady"], deals=1, seed=9)
    with pytest.raises(BadInput) as failure:
        arena(BLOCK, [bot, "steady"], seed=9, move_seconds=0.5)
    for part in [*causes, "deal 1 of seed 9, at seat 0", " ".join(map(str, seen[0][1])), "legal"]:
        assert part in str(failure.value)
    assert "arena_rounds.py" not in str(failure.value)
    for thread in threading.enumerate():
        if thread.name == "arena rounds":
            thread.join(10)
            assert not thread.is_alive()


def test_a_bot_that_cannot_reach_another_process_or_kills_it_is_named_as_the_cause(bots_file):
    with workers(1) as pool:
        with pytest.raises(BadInput, match="<lambda> cannot be sent"):
            arena(BLOCK, [lambda view: view.legal_moves[0], "easy"], executor=pool)
        with pytest.raises(BadInput, match="A bot may have crashed it"):
            arena(BLOCK, [f"{bots_file}:crash", "easy"], executor=pool)


@pytest.mark.parametrize(
    ("rules", "bots", "options", "cause"),
    [
        ("blok", ["easy"] * 2, {}, "no game called"),
        (BLOCK, ["easy"], {}, "at least two"),
        (BLOCK, "easy", {}, "at least two"),
        (BLOCK, ["easy", 3], {}, "not 3"),
        (BLOCK, ["easy", "hard"], {}, "no bot 'hard'"),
        (BLOCK, ["easy"] * 5, {}, "players, not 5"),
        (Rules.named("cuban"), ["easy"] * 3, {}, "2 bots as teams"),
        (BLOCK, ["easy"] * 2, {"deals": 0}, "1 or more"),
        (BLOCK, ["easy"] * 2, {"seed": None}, "whole number"),
        (BLOCK, ["easy"] * 2, {"move_seconds": 0}, "more than 0"),
    ],
)
def test_an_arena_that_cannot_be_played_is_refused(rules, bots, options, cause):
    with pytest.raises(BadInput, match=cause):
        arena(rules, bots, **options)


def command(*arguments, **options):
    line = [sys.executable, "-m", "p2pdomino", "arena", *map(str, arguments)]
    return subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options)


def test_the_command_prints_json_that_a_chatty_bot_cannot_spoil(bots_file):
    bots = [f"{bots_file}:whim", "steady"]
    process = command("block", *bots, "--rule", "hand_size=4", "--deals", 12, "--seed", 2, "--json", "-")
    out, err = process.communicate(timeout=60)
    expected = arena(BLOCK.changed(hand_size=4), bots, deals=12, seed=2)
    report = json.loads(out)
    assert (process.returncode, report["rounds"], report["house"]["hand_size"]) == (0, 24, 4)
    assert report["standings"][1]["lead"] == vars(expected.standings[1].lead)
    assert "thinking" in err


def test_the_command_refuses_a_report_file_before_it_plays(tmp_path):
    process = command("block", "easy", "steady", "--json", tmp_path / "nowhere" / "report.json")
    out, err = process.communicate(timeout=60)
    assert (process.returncode, out) == (2, "") and "folder is missing" in err


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_ctrl_c_reports_what_there_is_even_while_a_bot_is_stuck(bots_file, tmp_path):
    saved = tmp_path / "report.json"
    process = command(
        *("block", f"{bots_file}:tires", "easy", "--jobs", 1, "--json", saved),
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        while not (tmp_path / "stuck").exists() and process.poll() is None:
            time.sleep(0.05)
        time.sleep(0.3)
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate(timeout=20)  # A worker that lived on would hold the pipes open.
    finally:
        process.kill()
    assert err == f"Stopped after {json.loads(saved.read_text())['deals']} of 100 deals.\n"
    assert "rounds won" in out and process.returncode == 0


def test_a_terminal_is_shown_a_progress_bar():
    with Program("arena", "block", "easy", "random", "--deals", 20, "--jobs", 1) as arena:
        arena.see(r"Deals +\[#+\] +20/20")
        assert arena.ends() == 0
