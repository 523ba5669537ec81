import json
import shlex
import subprocess
import sys
from contextlib import closing

from p2pdomino import Round, Rules
from p2pdomino.events import Notice, RoundOver
from p2pdomino.faces.jsonl.bot_runner import BotRunner
from p2pdomino.i18n.translator import Translator
from tests.programs import PATIENCE

VIEW = Round.arranged(Rules.named("classic"), ["6-6 1-0", "2-2"]).view(0)
BOTS = """
import time

def ponder(view):
    time.sleep(600)

class Diarist:
    def round_started(self, view):
        print("started")
    def __call__(self, view):
        print("asked")
        return "pass"
    def round_over(self, ending):
        print("over", ending.scores)
"""
PROGRAM = """
import json, sys
for line in map(json.loads, sys.stdin):
    print(line["type"], file=sys.stderr)
    if line["type"] == "turn":
        print(json.dumps({"type": "move", "id": line["id"], "move": line["legal"][0]}), flush=True)
"""


def test_a_bot_that_never_answers_is_started_once_more_and_then_given_up(tmp_path, capsys):
    (tmp_path / "mine.py").write_text(BOTS)
    with closing(BotRunner(f"{tmp_path}/mine.py:ponder", seconds=0.1)) as runner:
        assert [str(runner.choose(VIEW).result()) for _ in range(4)] == ["6-6"] * 4
    report = capsys.readouterr().err
    assert report.count("gave no move") == report.count("time.sleep(600)") == 2
    assert report.count("steady plays the rest of the match") == 1


def test_a_bot_hears_of_each_round_and_plays_on_after_a_mistake_told_in_the_players_language(
    tmp_path, capsys
):
    (tmp_path / "mine.py").write_text(BOTS)
    with closing(BotRunner(f"{tmp_path}/mine.py:Diarist", Translator("nl"))) as runner:
        moves = [runner.choose(VIEW), runner.choose(VIEW)]
        runner.hear(Notice("void", "Dealt again."))
        moves.append(runner.choose(VIEW))
        runner.hear(RoundOver(1, (0,), False, (1, 0), (1, 0), ((), ()), ()))
    report = capsys.readouterr().err
    told = [line for line in report.splitlines() if line.startswith(("started", "asked", "over"))]
    assert told == ["started", "asked", "asked", "started", "asked", "over (1, 0)"]
    assert [str(move.result()) for move in moves] == ["6-6"] * 3
    assert report.count("koos 'pass'") == 3


def test_a_program_plays_a_match_at_a_table():
    bot = "cmd:" + shlex.join([sys.executable, "-S", "-c", PROGRAM])
    table = ("block", "--rule", "rounds=2", "--players", "2", "--bots", "1", "--port", "0")
    line = [sys.executable, "-m", "p2pdomino", "host", *table, "--bot", bot]
    done = subprocess.run(line, input="", capture_output=True, text=True, timeout=PATIENCE)
    assert (done.returncode, json.loads(done.stdout.splitlines()[-1])["type"]) == (0, "match_over")
    told = [line for line in done.stderr.splitlines() if line.startswith("round_")]
    assert told == ["round_started", "round_over"] * 2 and "The bot" not in done.stderr
