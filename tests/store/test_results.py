"""Whose results they are, and who finished ahead of whom."""

import json
import shutil

import pytest

from p2pdomino.store import results
from p2pdomino.store.home import home, save_name
from p2pdomino.store.matches import MatchSummary
from p2pdomino.store.results import my_results
from tests.faces.terminal.pty_program import ENTER, Program
from tests.programs import p2pdomino

SHORT = ("block", "--rule", "hand_size=2", "--rule", "rounds=1")
NAMES = ("Ann", "Bob", "Cy", "Di")


@pytest.mark.parametrize(
    ("totals", "winner", "name", "against"),
    [
        ((18, 23, 37, 61), 0, "Bob", {"Ann": "lost", "Cy": "won", "Di": "won"}),
        ((18, 23, 37, 61), 0, "Di", {"Ann": "lost", "Bob": "lost", "Cy": "lost"}),
        ((18, 37, 37, 61), 3, "Bob", {"Ann": "won", "Cy": "tied", "Di": "lost"}),
    ],
    ids=["the lowest wins", "last", "the highest wins"],
)
def test_head_to_head_goes_by_who_finished_ahead(totals, winner, name, against, monkeypatch):
    match = MatchSummary(
        home(), 0, "spinner", NAMES, totals, bots=(None,) * 4, winners=(winner,), finished=True
    )
    monkeypatch.setattr(results, "my_matches", lambda: [match])
    found = my_results(name)
    assert {who.name: list(count.elements()) for who, count in found.by_opponent().items()} == {
        who: [ending] for who, ending in against.items()
    }
    assert found.matches[0].ending == "lost"


def play_as(name):
    assert "Match over" in p2pdomino("play", *SHORT, "--name", name, input="\n" * 20).stdout


def test_a_guest_knows_its_own_seat_and_a_computer_that_only_served_asks(programs, monkeypatch):
    host = programs.host("server", *SHORT, "--no-seat", "--players", 2)
    guests = [programs.join(name, host).play_on() for name in ("ann", "bob")]
    for each in (host, *guests):
        assert each.finish() == 0
        (each.home / "records").mkdir()
        shutil.copy(programs.record(each.home.name), each.home / "records")
        monkeypatch.setenv("P2PDOMINO_HOME", str(each.home))
        save_name("ann")
        found = my_results()
        assert (found.names, found.people) == (
            ([], ("ann", "bob")) if each is host else ([each.home.name], ())
        )
    assert json.loads(p2pdomino("review", programs.record("bob"), "--json").stdout)["seat"] == 1


def test_a_computer_that_two_people_share_asks_whose_results():
    play_as("Ann")
    play_as("ann")
    assert json.loads(p2pdomino("stats", "--json").stdout)["matches"] == 2
    play_as("Bea")
    assert p2pdomino("stats").stdout.lower().endswith("whose results: ann or bea? say so with --name.\n")
    found = json.loads(p2pdomino("stats", "--json").stdout)
    assert (found["names"], sorted(map(str.lower, found["people"]))) == ([], ["ann", "bea"])
    with Program("stats") as terminal:
        terminal.see("Whose results")
        terminal.press("bea", ENTER)
        terminal.see("Results for Bea, from 1 match")
