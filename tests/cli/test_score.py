"""`score`, as a process."""

import json
import re

from tests.programs import ROOT, p2pdomino


def answers(game, *lines):
    done = p2pdomino("score", *game, "--jsonl", input="\n".join(lines))
    assert (done.returncode, done.stderr) == (0, "")
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_the_documented_lines_are_what_it_prints_and_bad_ones_change_nothing():
    page = (ROOT / "docs/scripting.md").read_text("utf-8").split("### A score pad")[1].split("###")[0]
    printed = answers(["partnership"], *re.findall(r"^in  (.*)", page, re.MULTILINE))
    for line, shown in zip(printed, re.findall(r"^out (.*)", page, re.MULTILINE), strict=True):
        assert json.loads(shown.replace(",...", "")).items() <= line.items()
    bad = [
        ("{", "bad_line"),
        ('{"type":"round","out":0,"hand":[]}', "bad_line"),
        ('{"type":"round"}', "bad_entry"),
        ('{"type":"round","out":4}', "bad_entry"),
        ('{"type":"round","out":0,"scores":[1,0,2,0]}', "bad_entry"),
        ('{"type":"points","seat":0,"points":5}', "bad_entry"),
        ('{"type":"strike","round":2}', "bad_entry"),
        ('{"type":"answer","value":1}', "question"),
        ('{"type":"new","names":["A","B","C","D"]}', "unfinished"),
    ]
    first, *refused, asks, last = answers(
        [], *(line for line, _ in bad), '{"type":"round","out":1}', '{"type":"undo"}'
    )
    assert [line["code"] for line in refused] == [code for _, code in bad]
    assert asks == {"type": "question", "round": 2, "ask": "hand", "seats": [0, 2]}
    assert first == last == printed[-1]


def test_the_plain_mode_asks_again_after_a_slip_and_goes_back():
    typed = ["Ann", "Ann, Bo", "2", "back", "1", "x", "6-5 4-4", "quit"]
    done = p2pdomino("score", "block", "--rule", "target=15", "--plain", input="\n".join(typed))
    assert done.returncode == 0
    for said in ("2 to 4 players, not 1", "'x' is neither a count nor tiles", "Match over: Ann wins!"):
        assert said in done.stdout


def test_in_the_plain_mode_a_typed_five_is_five_points_and_not_the_fifth_choice():
    done = p2pdomino(
        "score", "all-fives", "--plain", input="\n".join(["Oma, Piet en Kees", "3", "5", "quit"])
    )
    assert "Points for Kees: 5." in done.stdout


def test_the_start_screen_leads_to_a_pad_and_back():
    typed = ["Keep score", "Classic", "Keep score", "Ann, Bo", "Bo went out", "Close", "Quit"]
    done = p2pdomino("--plain", input="\n".join(typed))
    assert "Pull up a chair" in done.stdout.partition("Match over: Bo wins!")[2]
