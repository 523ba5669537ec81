import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from p2pdomino import BadInput, Record
from p2pdomino.cli import _program
from tests.bots.coach.test_review import hurry

STORED = Path(__file__).parent.parent / "stored" / "format-1"
FINISHED = STORED / "commit-reveal-finished.domino"


@pytest.fixture(autouse=True)
def hurried(monkeypatch):
    hurry(monkeypatch)
    monkeypatch.setattr("p2pdomino.bots.coach.luck._FOR_THE_DEAL", 4)


def run(*arguments):
    return CliRunner().invoke(_program, list(map(str, arguments)), catch_exceptions=False).stdout


def test_review_as_json_judges_moves_that_the_seat_made():
    found = json.loads(run("review", FINISHED, "--seat", 1, "--json"))
    made = {
        (played.number, at): str(move)
        for played in Record.load(FINISHED).rounds
        for at, move in enumerate(played.moves)
    }
    decisions = found["decisions"]
    assert found["seat"] == 1 and decisions
    assert found["loss"] == pytest.approx(sum(each["loss"] for each in decisions) / len(decisions), abs=0.01)
    assert all(each["move"] == made[each["round"], each["at"]] and each["reason"] for each in decisions)


def test_review_of_a_seat_that_is_not_there_lists_the_seats():
    with pytest.raises(BadInput, match=f"no seat -1.*0 {Record.load(FINISHED).names[0]}"):
        run("review", FINISHED, "--seat", -1)


def test_stats_count_a_match_once_and_say_what_was_left_out(tmp_path, monkeypatch):
    monkeypatch.setenv("P2PDOMINO_HOME", str(tmp_path))
    assert "not finished a match" in run("stats")
    (records := tmp_path / "records").mkdir()
    for name in "one", "copy":
        shutil.copy(FINISHED, records / f"{name}.domino")
    shutil.copy(STORED / "sealed-unfinished.domino", records)
    (records / "junk.domino").write_text("junk")
    record = Record.load(FINISHED)
    found = json.loads(run("stats", "--json", "--name", record.names[0]))
    won = int(record.winners == (0,))
    assert (found["matches"], found["won"], found["skipped"]) == (1, won, 2)
    assert found["games"] == [
        {"game": record.rules.game, "matches": 1, "won": won, "tied": 0, "lost": 1 - won}
    ]
    assert len(found["opponents"]) == len(record.names) - 1
    own = ("stats", "--name", record.names[0])
    assert run(*own, "--ascii").isascii() and "%" in run(*own)
    assert json.loads(run("stats", "--json", "--name", f"{record.names[0].swapcase()} ")) == found
    assert run("stats", "--name", "Zed") == "Nobody called 'Zed' has finished a match here.\n"


def test_a_script_that_asks_gets_its_review_after_the_match(programs):
    host = programs.host(
        "ann", "block", "--rule", "rounds=1", "--rule", "hand_size=3", "--bots", 1, "--players", 2
    )
    host.send({"type": "review"})
    host.play_on().expect("match_over")
    assert {"seat", "loss", "luck", "decisions"} <= host.expect("review").keys()
    assert host.finish() == 0


@pytest.mark.cold
def test_a_script_that_stays_reviews_and_practises_until_its_input_ends(programs):
    host = programs.host(
        "ann", "block", "--rule", "rounds=1", "--rule", "hand_size=3", "--bots", 1, "--players", 2, "--stay"
    )
    host.send({"type": "play_on", "round": 1, "at": 0})
    host.expect("refused", code="bad_line")
    host.play_on().expect("match_over")
    host.send({"type": "review"})
    host.expect("review", seat=0)
    host.send({"type": "play_on", "round": 1, "at": 0})
    host.expect("round_over")
    host.process.stdin.close()
    assert host.finish() == 0
