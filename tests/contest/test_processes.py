"""Bots that are named by text, each in a process of its own."""

import random
from contextlib import closing

from p2pdomino import arena
from p2pdomino.contest.arena import Arena, Conditions, run_contest
from p2pdomino.contest.schedule import split
from p2pdomino.contest.workers import Workers

KEEPS_STATE = """
import pathlib, random
with open(pathlib.Path(__file__).with_name("loads"), "a") as loads:
    loads.write("x")
dice, seats, hands = random.Random(1), set(), []

def fickle(view):
    if all(seat != view.seat for seat, _ in view.history):
        assert view.hand not in hands
        hands.append(view.hand)
    seats.add(view.seat)
    assert len(seats) == 1
    return random.choice([dice.choice(view.legal_moves), view.legal_moves[0]])
"""


def test_two_bots_each_have_their_own_helper(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    for folder in ("a", "b", "."):
        (tmp_path / folder).mkdir(exist_ok=True)
        (tmp_path / folder / "helper.py").write_text(f"OWNER = {folder!r}")
        (tmp_path / folder / "bot.py").write_text(
            f"def f(view):\n import helper\n assert helper.OWNER == {folder!r}\n return view.legal_moves[0]"
        )
    assert arena("block", ["a/bot.py:f", "b/bot.py:f"], deals=1).rounds == 2


def test_a_file_that_keeps_state_sees_one_seat_loads_seldom_and_gives_one_report(tmp_path):
    (tmp_path / "mine.py").write_text(KEEPS_STATE)
    bots, before = [f"{tmp_path}/mine.py:fickle", "easy"], random.getstate()
    alone = arena("block", bots, deals=16)
    assert (tmp_path / "loads").read_text() == "x" * 4
    assert random.getstate() == before
    with closing(Workers(2)) as workers:
        assert (
            run_contest(Arena("block", bots, Conditions(16, None, 0, False, 30, None)), workers, None)
            == alone
        )


def test_workers_stop_at_the_deal_where_one_process_would():
    terms = ("classic", ["easy", "steady"], Conditions(500, None, 0, True, 30, None))
    with closing(Workers(2)) as workers:
        report = run_contest(Arena(*terms), workers, None)
    assert report == run_contest(Arena(*terms), None, None) and report.deals < 500


def test_jobs_cover_every_deal_once_and_are_few_for_bots_that_load():
    for deals in (1, 2, 3, 100, 999, 10_000):
        for loads in (False, True):
            assert [deal for job in split(deals, loads) for deal in job] == list(range(deals))
    assert [len(list(split(deals, True))) for deals in (100, 10_000)] == [4, 40]
