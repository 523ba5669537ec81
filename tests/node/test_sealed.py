"""Honest sealed tables: every game, and what happens when someone goes."""

import pytest

from p2pdomino.fair.deal import HOST
from p2pdomino.node import events
from p2pdomino.node.replay import snapshots_of
from p2pdomino.rules import GAMES, Rules
from p2pdomino.wire import entries
from tests.node.cheats import GRACE, Company, entries_in, verify

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
TABLES = [(game, players) for game in GAMES for players in Rules.named(game).players]


@pytest.mark.parametrize(("game", "players"), TABLES)
def test_a_round_of_every_game_is_sealed_for_every_number_of_players(game, players):
    rules = Rules.named(game, rounds=1)
    table = Company(rules, NAMES[:players], sealed=True)
    log = table.ledger.round
    dealt = [table.view(name).hand for name in table.seats]
    table.play_round()
    size = log.deal.plan.hand_size
    assert [set(hand) for hand in dealt] == [set(log.order[n * size :][:size]) for n in range(players)]
    assert sorted(log.order) == sorted(log.deal.plan.tiles)
    assert all(table.told(name, events.MatchOver) for name in table.seats)
    assert all(table[name].record == table["Ann"].record for name in table.seats)
    table.assert_clean("Bob", rounds=1)


def test_bots_and_a_watcher_sit_at_a_sealed_table_and_its_record_says_so():
    table = Company(Rules.named("draw", rounds=2), ("Ann", "Bob"), sealed=True, bots=2, watchers=["Wes"])
    assert table.ledger.round.deal.parties == (0, 1, HOST)
    assert table.view("Wes").hand == ()
    dealt = table.view("Bob").hand
    table.play_until(lambda name: False)
    table.assert_clean(rounds=2)
    assert "The deal was sealed." in verify(table["Wes"].record)[1]
    assert next(frame.hands for frame in snapshots_of(table["Wes"].record) if frame.hands)[1] == dealt


def test_a_guest_without_a_key_is_told_why_it_cannot_sit():
    table = Company(seats=("Ann", "Bob", "Cy"), sealed=True, plain="Cy")
    refusal = table.plain.last("refused")
    assert refusal["code"] == "key_needed"
    assert "needs a client with a key" in refusal["message"]


def test_a_player_out_of_time_has_a_move_made_by_their_own_node():
    table = Company(sealed=True, turn_seconds=2)
    seat = table.ledger.round.turn
    table.wait(2.4)
    moved = table.told("Cy", events.Moved)[0]
    assert (moved.seat, moved.by) == (seat, "clock")
    table.play_round()
    table.assert_clean(rounds=1)


def in_round_two(**options):
    table = Company("draw", sealed=True, **options)
    table.play_round()
    table.play_moves(3)
    return table


def finish(table, *names, void):
    before = table.ledger.outcomes[0].totals
    assert table.ledger.match.totals == before != (0,) * len(before)
    assert [tuple(map(str, each.missing)) for each in table.ledger.voids] == void
    table.play_round()
    table.assert_clean(*names, rounds=2)


@pytest.mark.parametrize("killed", [False, True])
def test_a_guest_that_drops_and_returns_has_the_same_hand(killed):
    table = in_round_two()
    view = table.view("Bob")
    if killed:
        table.network.crash(table["Bob"])
        table.join("Bob")
    else:
        table.network.cut(table["Bob"])
    table.wait(1)
    assert table.view("Bob") == view
    finish(table, void=[])


@pytest.mark.parametrize("step", ["commit", "mix", "lock", "cut", "unlock", "call", "open"])
def test_a_step_that_was_lost_with_its_sender_is_sent_again_in_the_same_bytes(step):
    table = Company("draw", sealed=True, start=False)
    send, lost = table.network.send, []
    marked = b"\xa4step" + bytes([0xA0 + len(step)]) + step.encode()

    def losing_one(machine, link, frames):
        if machine is table["Bob"] and marked in frames[0]:
            lost.append(frames[0])
            if len(lost) == 1:
                return
        send(machine, link, frames)

    table.network.send = losing_one
    table.start()
    table.play_round()
    table.network.crash(table["Bob"])
    table.join("Bob")
    table.wait(1)
    assert lost[0] == lost[1]
    if not table.ledger.outcomes:
        table.play_round()
    assert not table.ledger.voids
    table.assert_clean(rounds=1)


def test_a_guest_that_stays_away_voids_the_round_and_comes_back_to_the_stand_ins_hand():
    table = in_round_two()
    table.network.crash(table["Bob"])
    table.wait(GRACE - 1)
    assert not table.ledger.voids
    table.wait(2)
    assert table.ledger.round.deal.parties == (0, 2, HOST)
    table.join("Bob")
    table.wait(1)
    assert len(table.view("Bob").hand) == table.view("Bob").counts[1]
    finish(table, void=[("Bob",)])
    assert table.ledger.outcomes[1].unseeded == (1,)
    assert table.ledger.round.deal.parties == (0, 1, 2)


def test_a_host_that_crashes_resumes_the_same_round():
    table = in_round_two(bots=1)
    views = [table.view(name) for name in table.seats]
    table.network.crash(table["Ann"])
    table.wait(1)
    table.resume("Ann")
    table.wait(2)
    assert [table.view(name) for name in table.seats] == views
    finish(table, void=[])


def test_a_host_without_tiles_hands_over_the_same_round():
    table = in_round_two(host="Zed")
    views = [table.view(name) for name in table.seats]
    table.leave("Zed")
    assert table["Ann"].node.host is not None
    assert [table.view(name) for name in table.seats] == views
    finish(table, *table.seats, void=[])


@pytest.mark.parametrize(
    ("options", "missing"),
    [({}, "Ann"), ({"host": "Zed", "bots": 1}, "the host")],
    ids=["its own", "a bot's"],
)
def test_a_host_that_held_tiles_hands_over_and_the_round_is_void(options, missing):
    table = in_round_two(**options)
    table.leave(table.host.name)
    finish(table, "Bob", "Cy", void=[(missing,)])


def test_when_the_hosts_machine_is_gone_a_guest_takes_over_and_the_scores_stand():
    table = in_round_two()
    table.network.crash(table["Ann"])
    table["Ann"].online = False
    table.wait(GRACE + 4)
    taken = [each for each in entries_in(table["Cy"].record) if isinstance(each, entries.TakeOver)]
    assert [(each.seat, each.term) for each in taken] == [(1, 1)]
    finish(table, "Bob", "Cy", void=[("Ann (then the host)",)])
