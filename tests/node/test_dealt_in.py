"""A fifth player is dealt in: the number of seats changes in mid-match, for all that reads a record."""

import json
from functools import cache

import pytest

import p2pdomino
from p2pdomino.client.practice.exercise import Exercise
from p2pdomino.client.practice.review import review
from p2pdomino.client.practice.session import Session
from p2pdomino.rules import Rules
from p2pdomino.store.home import home
from p2pdomino.store.matches import my_matches
from p2pdomino.store.past_match import final_state, snapshots_in
from p2pdomino.store.record_file import FIRST_LINE
from p2pdomino.store.results import my_results
from p2pdomino.wire import commands, entries
from tests.node.cheats import entries_in, run, verify
from tests.node.phones import Party
from tests.node.test_accidents import TWO, both_deals

SPINNER = Rules.named("spinner", rounds=3, hand_size=3)
FIVE = (*TWO, "Pat", "Quin", "Eve")


def dealt_in(*, sealed=False):
    table = Party(SPINNER, TWO, sealed=sealed, grace=60)
    table.phone("Eve", "Bob", wish="wait")
    table.do("Ann", commands.GiveSeat("Eve", 4))
    table.until(lambda: table.ledger.roster.names == FIVE)
    return table


@cache
def played(*, sealed=False):
    table = dealt_in(sealed=sealed)
    table.finish_match()
    return table


def saved(record):
    (folder := home() / "records").mkdir(parents=True)
    (path := folder / "five.domino").write_bytes(FIRST_LINE + b"".join(record))
    return path


def until_seated():
    record = played()["Ann"].record
    return record[: [type(entry) for entry in entries_in(record)].index(entries.Seated) + 1]


@both_deals
def test_she_plays_from_the_next_round_with_the_worst_total(sealed):
    table = played(sealed=sealed)
    record = p2pdomino.verify(path := saved(table["Bob"].record))
    first, *later = record.rounds
    assert [each.names for each in record.rounds] == [FIVE[:4], FIVE, FIVE]
    assert record.totals[4] == max(first.totals) + sum(each.result.scores[4] for each in later)
    assert table.phones[2].state.tally.wins.keys() == set(FIVE)
    assert (
        f"Eve was dealt in before round 2, with a total of {max(first.totals)}."
        in verify(path.read_bytes())[1]
    )


@both_deals
def test_she_has_her_hand_after_a_resume_and_a_seat_in_the_rematch(sealed):
    table = dealt_in(sealed=sealed)
    table.until_turn(4)
    hand = (eve := table.phones[2]).state.view.hand
    for name in TWO:
        table.restart(name)
    table.open_pages()
    assert eve.state.view.hand == hand
    table.finish_round()
    table.do("Ann", commands.EndMatch())
    table.do("Ann", commands.Rematch())
    table.start()
    assert table.ledger.roster.names == FIVE


@both_deals
def test_the_match_is_replayed_listed_and_counted(sealed):
    ledger = played(sealed=sealed).ledger
    path = saved(ledger.chain.frames)
    for frame in snapshots_in(path):
        assert frame.hands is None or len(frame.hands) == len(frame.state.players)
    assert [(each.names, each.totals, each.damage) for each in my_matches()] == [
        (FIVE, ledger.match.totals, None)
    ]
    (mine,) = my_results("Eve").matches
    assert (mine.ending != "lost", len(mine.opponents)) == (4 in ledger.winners, 4)
    for command in (("replay", path), ("matches",), ("stats", "--name", "Eve")):
        code, printed = run(*command)
        assert (code, "Eve" in printed) == (0, True), printed


def test_a_match_that_stopped_as_she_sat_down_is_listed_with_its_totals_and_has_nothing_of_hers_to_review():
    path, totals = saved(until_seated()), played().ledger.outcomes[0].totals
    assert [each.totals for each in my_matches()] == [(*totals, max(totals))]
    assert json.loads(run("review", path, "--seat", 4, "--json")[1])["decisions"] == []
    assert run("replay", path)[0] == 0


def test_a_review_judges_only_the_rounds_that_she_played(monkeypatch):
    judged = []
    monkeypatch.setattr(
        "p2pdomino.client.practice.review.luck_of", lambda dealt, *_: judged.append(dealt) or 0
    )
    monkeypatch.setattr("p2pdomino.client.practice.review.has_choice", lambda view: False)
    outcomes = final_state(saved(played()["Ann"].record)).outcomes
    review(outcomes, 4)
    assert judged == [each.dealt for each in outcomes[1:]]


@pytest.mark.parametrize(("number", "seats"), [(2, 4), (3, 5)])
def test_practice_has_the_seats_of_its_round_on_its_score_sheet(number, seats):
    table = Party(SPINNER, TWO)
    table.finish_round()
    table.until_turn(0)
    table.phone("Eve", wish="wait")
    table.do("Ann", commands.GiveSeat("Eve", 4))
    table.finish_match()
    session = Session([Exercise.at(table.state().outcomes, number, 0, FIVE)])
    state = session.begin()[-1].state
    sizes = {
        len(row) for each in state.outcomes for row in (each.totals, each.result.scores, each.result.hands)
    }
    assert (len(state.players), sizes) == (seats, {seats})
    assert state.outcomes[-1].totals == state.view.totals
