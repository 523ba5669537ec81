"""An evening between separate processes, through JSON lines, and the list of matches that it leaves."""

import json

from p2pdomino import Record
from p2pdomino.screens.start.home import Home
from p2pdomino.store.home import home
from tests.programs import p2pdomino


def test_a_pause_a_latecomer_and_an_early_end(programs):
    ann = programs.host("ann", "block", "--rule", "rounds=9", "--players", 2, "--bots", 1)
    ann.expect("started")
    ann.send({"type": "pause"})
    ann.expect("notice", code="paused", seat=0)
    dee = programs.join("dee", ann, "--wait-for-seat")
    ann.expect("notice", code="wants_seat", name="dee")
    ann.send({"type": "give_seat", "name": "dee", "seat": 1})
    ann.send({"type": "unpause"})
    ann.play_on()
    dee.expect("started", seat=1)
    ann.send({"type": "end_match"})
    assert (ann.finish(), dee.finish()) == (0, 0)
    assert dee.lines[-1]["early"] is True
    record = Record.load(programs.record("dee"))
    assert (record.early, record.names, record.rounds[0].names) == (True, ("ann", "dee"), ("ann", "Pip"))

    (records := home() / "records").mkdir(parents=True)
    whole = programs.record("dee").read_bytes()
    changed = bytearray(whole)
    changed[whole.index(b"ctx") + 10] ^= 1
    for name, data in {"whole": whole, "changed": changed, "junk": b"hello", "empty": b""}.items():
        (records / f"{name}.domino").write_bytes(data)
    listed = {each.pop("record"): each for each in json.loads(p2pdomino("matches", "--json").stdout)}
    assert listed.pop(str(records / "whole.domino")) == {
        "game": "block",
        "names": ["ann", "dee"],
        "totals": list(record.totals),
        "finished": True,
        "early": True,
        "resumable": False,
        "damaged": False,
    }
    assert [each["damaged"] for each in listed.values()] == [True] * 3


def test_two_matches_that_were_stopped_are_both_offered():
    for game in ("block", "draw"):
        arguments = ("host", game, "--port", 0, "--players", 2, "--bots", 1, "--jsonl")
        stopped = p2pdomino(*arguments, input='{"type":"adjourn"}\n')
        assert (stopped.returncode, '"adjourned"' in stopped.stdout) == (0, True)
    start = Home()
    start.load()
    stack = start.stack
    stack.choose(next(each for each in stack.screen.controls() if str(each.label) == "Resume a match"))
    assert [str(each.label).split()[-1] for each in stack.screen.controls()] == ["Draw", "Block"]
