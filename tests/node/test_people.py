"""People at the table, on phones and at terminals: they go, come back, claim seats and run the room."""

import pytest

from p2pdomino.client.pace import Pace
from p2pdomino.client.state import ClientState
from p2pdomino.errors import NotAdmitted
from p2pdomino.node import events, inputs
from p2pdomino.node.room.presence import GONE, HERE, LEFT, LOOKING_AWAY, PresenceEvent
from p2pdomino.rules import Rules
from p2pdomino.wire import commands, entries
from tests.node.cheats import GRACE, entries_in
from tests.node.phones import Party
from tests.node.test_accidents import BLOCK, TWO, both_deals, kinds

SHORT = Rules.named("block", rounds=1)
either_laptop = pytest.mark.parametrize("server", TWO)


def movers(table, seat):
    moved = (entry for entry in entries_in(table["Ann"].record) if isinstance(entry, entries.Moved))
    return [entry.by for entry in moved if entry.seat == seat]


def relieved(table):
    return [seat.name for seat in table.ledger.roster.seats if seat.stand_in]


@both_deals
@either_laptop
def test_any_player_may_let_a_bot_play_once_the_table_has_waited_for_a_closed_page(sealed, server):
    table = Party(BLOCK, TWO, {"Pat": server, "Quin": "Ann"}, sealed=sealed)
    pat, quin = table.phones
    table.until_turn(2)
    pat.do(PresenceEvent.LOST)
    table.wait(GRACE - 0.5)
    quin.do(commands.StandIn(2))
    assert (quin.refusals, quin.state.players[2].presence) == (["not_hosting"], GONE)
    table.wait(1)
    assert quin.state.players[2].overdue
    quin.do(commands.StandIn(2))
    table.finish_round()
    assert movers(table, 2)[-1] == "stand_in"
    table.finish_round()
    assert entries.Void not in kinds(table)
    table.assert_clean(rounds=2)


@both_deals
def test_after_four_grace_times_a_bot_plays_unasked_until_the_page_is_back(sealed):
    table = Party(BLOCK, sealed=sealed)
    pat, _ = table.phones
    table.until_turn(1)
    pat.do(PresenceEvent.LOST)
    table.wait(4 * GRACE - 0.5)
    assert relieved(table) == []
    table.wait(2)
    assert movers(table, 1)[-1] == "stand_in"
    pat.do(PresenceEvent.SEEN)
    table.finish_round()
    table.finish_round()
    assert (relieved(table), movers(table, 1)[-1]) == ([], "player")


def test_a_locked_phone_that_nobody_waits_for_costs_nothing():
    table = Party(BLOCK)
    table.until_turn(0)
    table.phones[0].do(PresenceEvent.HIDDEN)
    table.wait(10 * GRACE)
    assert (table.state().players[1].presence, table.state().players[1].overdue) == (LOOKING_AWAY, False)
    assert not kinds(table) & {entries.Away, entries.StandIn}


@both_deals
@pytest.mark.parametrize("seat", [0, 1, 2], ids=["the host", "a terminal", "a phone"])
def test_the_host_lets_a_bot_play_for_anybody_who_takes_the_seat_back_with_one_press(sealed, seat):
    table = Party(BLOCK, TWO, {"Pat": "Bob"}, sealed=sealed)
    (pat,) = table.phones
    table.until_turn(seat)
    table.do("Ann", commands.StandIn(seat))
    table.wait(2)
    state = pat.state if seat == 2 else table.state(TWO[seat])
    assert (state.is_relieved, state.turn_id, movers(table, seat)[-1]) == (True, None, "stand_in")
    pat.do(commands.AskForSeat()) if seat == 2 else table.do(TWO[seat], commands.AskForSeat())
    assert relieved(table) == []
    table.finish_round()
    table.finish_round()
    assert (movers(table, seat)[-1], entries.Void in kinds(table)) == ("player", False)
    table.assert_clean(rounds=2)


def test_a_guest_may_ask_for_a_bot_for_their_own_seat_and_for_no_other():
    table = Party(BLOCK, TWO, {"Pat": "Ann"}, watchers=["Wes"])
    for name, seat in [("Bob", 0), ("Bob", 2), ("Wes", 1), ("Ann", 9), ("Bob", 1)]:
        table.do(name, commands.StandIn(seat))
    assert relieved(table) == ["Bob"]
    assert [table.refusals(name) for name in ("Ann", "Bob", "Wes")] == [
        ["no_seat"],
        ["not_hosting"] * 2,
        ["watching"],
    ]


@both_deals
@either_laptop
def test_a_new_browser_gets_the_hand_once_the_host_agrees_and_the_old_secret_stops_working(sealed, server):
    table = Party(BLOCK, TWO, {"Pat": server}, sealed=sealed)
    (old,) = table.phones
    hand = old.state.view.hand
    old.do(PresenceEvent.LOST)
    new = table.phone("pat", server)
    assert (new.state.claims, new.state.view.hand, table.state().claimed) == (2, (), (2,))
    table.do("Ann", commands.GiveSeat("Pat", 2))
    assert (new.state.seat, new.state.view.hand) == (2, hand)
    old.do(PresenceEvent.SEEN)
    assert [each.code for each in old.told(events.Dismissed)] == ["replaced", "unknown"]
    table.finish_round()
    assert not kinds(table) & {entries.Void, entries.StandIn, entries.Seated}


@both_deals
@pytest.mark.parametrize("was", ["terminal", "phone"])
def test_a_seat_is_claimed_from_another_machine_in_mid_round(sealed, was):
    table = Party(BLOCK, ("Ann", "Bob", "Cy"), {"Pat": "Ann"}, sealed=sealed, grace=60)
    table.until(lambda: len(table.ledger.round.moves) == 2)
    if was == "phone":
        name, seat, hand = "Pat", 3, table.phones[0].state.view.hand
        table.phones[0].do(PresenceEvent.LOST)
    else:
        name, seat, hand = "Bob", 1, table.view("Bob").hand
        table.network.crash(table["Bob"])
    table.arrive(name, "new")
    wish = [notice for notice in table.told("Ann", events.Notice) if notice.code == "wants_seat"]
    assert [(each.name, each.seat) for each in wish] == [(name, seat)]
    assert table.view("new").hand == ()
    table.do("Ann", commands.GiveSeat(name, seat))
    table.wait(0.4)
    assert (table["new"].node.guest.seat, table.ledger.roster.names[seat]) == (seat, name)
    # The keys to a sealed hand went with the old program, so that round is dealt again.
    assert (entries.Void in kinds(table)) == sealed
    assert sealed or table.view("new").hand == hand
    table.finish_round()
    assert "stand_in" not in movers(table, seat)
    table.assert_clean("Ann", "Cy", "new", rounds=1)


def test_a_claim_gets_nothing_if_it_is_declined_or_the_player_is_here():
    table = Party(BLOCK)
    pat, quin = table.phones
    pat.do(PresenceEvent.LOST)
    false_pat, false_quin = table.phone("Pat"), table.phone("Quin", wish="wait")
    table.do("Ann", commands.Decline(1))
    table.do("Ann", commands.GiveBack((1,)))
    table.do("Ann", commands.GiveSeat("Quin", 2))
    assert table.refusals("Ann") == ["no_seat"] * 2
    for each in (false_pat, false_quin):
        assert (each.state.seat, each.state.view.hand) == (None, ())
    pat.do(PresenceEvent.SEEN)
    assert (pat.state.seat, quin.state.seat) == (1, 2)


@both_deals
def test_after_a_night_at_a_new_address_one_yes_gives_every_phone_its_hand(sealed):
    table = Party(BLOCK, sealed=sealed)
    hands = [phone.state.view.hand for phone in table.phones]
    table.restart()
    new = [table.phone("Pat"), table.phone("Quin")]
    assert table.state().claimed == (1, 2)
    table.do("Ann", commands.GiveBack((1, 2)))
    assert [phone.state.view.hand for phone in new] == hands
    table.finish_round()
    assert not kinds(table) & {entries.Void, entries.StandIn}


@both_deals
def test_who_left_stays_gone_after_a_resume_until_they_come(sealed):
    table = Party(BLOCK, sealed=sealed)
    pat, quin = table.phones
    pat.do(commands.Leave())
    table.wait(GRACE + 1)
    table.restart()
    quin.do(PresenceEvent.SEEN)
    table.finish_round()
    assert (table.state().players[1].presence, relieved(table)) == (LEFT, ["Pat"])
    pat.enter()
    assert (table.state().players[1].presence, pat.state.seat) == (HERE, 1)
    table.finish_round()


def test_a_watcher_who_got_a_seat_has_the_hand_after_a_resume():
    table = Party(BLOCK, phones={}, start=False)
    pat = table.phone("Pat", wish="watch")
    pat.do(commands.AskForSeat())
    table.start()
    hand = pat.state.view.hand
    table.restart()
    table["Ann"].pages.clear()
    pat.do(PresenceEvent.SEEN)
    assert (pat.state.view.hand, len(hand)) == (hand, BLOCK.house["hand_size"])


def test_no_choice_at_the_door_loses_a_key():
    table = Party(BLOCK)
    pat, _ = table.phones
    hand = pat.state.view.hand
    pat.do(commands.Leave())
    pat.enter("watch")
    assert pat.state.view.hand == ()
    pat.do(commands.AskForSeat())
    pat.do(commands.Leave())
    pat.enter()
    assert (pat.state.seat, pat.state.view.hand) == (1, hand)


@pytest.mark.parametrize("then", ["they are back", "the host goes on"])
def test_no_clock_runs_after_a_resume_until_the_people_are_back_or_somebody_goes_on(then):
    table = Party(BLOCK, turn_seconds=2)
    table.restart()
    record = list(table["Ann"].record)
    table.wait(100)
    assert (table["Ann"].record, table.state().missing) == (record, (1, 2))
    table.open_pages() if then == "they are back" else table.do("Ann", commands.CarryOn())
    table.wait(3)
    assert entries.Moved in kinds(table)


def test_a_pause_holds_through_the_night():
    table = Party(BLOCK, turn_seconds=2)
    table.phones[0].do(commands.Pause())
    table.restart()
    table.open_pages()
    table.wait(30)
    assert (table.state().paused_by, entries.Moved in kinds(table)) == (1, False)


@pytest.mark.parametrize("stopped", ["after a match", "in the next lobby", "in the next match"])
def test_a_room_keeps_its_seats_and_one_tally_wherever_it_is_stopped(stopped):
    table = Party(SHORT, TWO, {"Pat": "Ann", "Quin": "Bob"}, grace=60)
    names, wins = (*TWO, "Pat", "Quin"), dict.fromkeys((*TWO, "Pat", "Quin"), 0)

    def play_match():
        table.finish_match()
        for seat in table.ledger.winners:
            wins[names[seat]] += 1

    play_match()
    if stopped != "after a match":
        table.do("Ann", commands.Rematch())
    if stopped == "in the next match":
        table.start()
    for name in TWO:
        table.network.crash(table[name])
    for name in TWO:
        table.resume(name)
    table.wait(3)
    table.open_pages()
    assert tuple(player.name for player in table.state().players) == names
    if stopped != "in the next match":
        table.start()
    play_match()
    screens = [*map(table.state, TWO), *(phone.state for phone in table.phones)]
    screens.append(table.phone("TV", wish="watch").state)
    assert [(state.tally.matches, state.tally.wins) for state in screens] == [(2, wins)] * 5


def test_a_latecomer_whose_page_has_gone_is_shown_so_and_holds_up_no_round():
    table = Party(BLOCK, bots=1)
    dee = table.phone("Dee", wish="wait")
    table.do("Ann", commands.GiveSeat("Dee", 1))
    dee.do(PresenceEvent.LOST)
    assert table.state().waiting_gone == ("Dee",)
    table.finish_round()
    table.finish_round()
    assert "Dee" not in table.ledger.roster.names


@both_deals
def test_a_phone_plays_on_when_its_laptop_loses_the_host(sealed):
    table = Party(BLOCK, ("Ann", "Bob", "Cy"), {"Pat": "Cy"}, sealed=sealed)
    table.network.crash(table["Ann"])
    table.finish_round()
    story = entries_in(table["Cy"].record)
    assert not [each for each in story if isinstance(each, entries.Away) and each.seat == 3]
    assert 3 not in table.ledger.outcomes[0].unseeded


def test_phones_are_no_voters_and_never_host():
    table = Party(BLOCK, TWO)
    assert len(table.ledger.roster.nodes) == 2
    table.leave("Ann")
    assert table["Bob"].node.host is not None


def test_removing_twice_removes_one_person_who_stays_out_until_let_in():
    table = Party(BLOCK, ("Ann", "Bob", "Cy"), {}, start=False)
    for _ in range(2):
        table.do("Ann", commands.Remove(1, "Bob"))
    assert ([each.name for each in table.state().players], table.state().barred) == (["Ann", "Cy"], ("Bob",))
    table.arrive("Bob", person=True)
    assert (type(table["Bob"].error), table["Bob"].error.code) == (NotAdmitted, "removed")
    assert [each.code for each in table.phone("bob").told(events.Dismissed)] == ["removed"]
    table.do("Ann", commands.LetIn("Bob"))
    table.join("Bob")
    assert [each.name for each in table.state().players] == ["Ann", "Cy", "Bob"]


def test_only_those_who_run_the_room_see_the_watchers_and_can_remove_one_in_mid_match():
    table = Party(BLOCK, TWO, {})
    wes = table.phone("Wes", wish="watch")
    assert (table.state().watching, table.state("Bob").watching) == (("Wes",), ())
    table.do("Bob", commands.Remove(name="Wes"))
    assert table.refusals("Bob") == ["not_hosting"]
    table.do("Ann", commands.Remove(name="Wes"))
    wes.enter("watch")
    assert [each.code for each in wes.told(events.Dismissed)] == ["removed"] * 2


def test_a_phone_runs_the_room_while_it_is_appointed():
    table = Party(BLOCK, start=False)
    pat, quin = table.phones
    table.do("Ann", commands.Appoint("Pat"))
    quin.do(commands.Start())
    pat.do(commands.Start())
    assert (quin.refusals, quin.state.runner, pat.state.stage) == (["not_hosting"], "Pat", "playing")
    table.do("Ann", commands.Appoint("Ann"))
    pat.do(commands.EndMatch())
    assert (pat.refusals, pat.state.runs) == (["not_hosting"], False)


def test_with_a_host_that_has_no_seat_the_first_person_in_runs_the_room_and_another_while_they_are_gone():
    table = Party(BLOCK, (), start=False)
    pat, quin = table.phones
    assert (pat.state.runs, quin.state.runs) == (True, False)
    pat.do(PresenceEvent.LOST)
    table.wait(GRACE + 1)
    assert quin.state.runs
    pat.do(PresenceEvent.SEEN)
    pat.do(commands.Start())
    assert (quin.state.runs, quin.state.stage) == (False, "playing")


@pytest.mark.parametrize("game", ["partnership", "block"], ids=["teams", "no room"])
def test_nobody_is_dealt_in_where_the_game_has_no_place(game):
    table = Party(game, bots=1)
    table.phone("Dee", wish="wait")
    table.do("Ann", commands.GiveSeat("Dee", 4))
    assert (table.refusals("Ann"), 4 in table.state().open_seats) == (["no_seat"], False)


def test_whoever_a_bot_played_for_is_in_the_next_lobby_as_their_device_says():
    table = Party(SHORT)
    pat, quin = table.phones
    quin.do(PresenceEvent.HIDDEN)
    for seat in (1, 2):
        table.do("Ann", commands.StandIn(seat))
    table.finish_match()
    table.do("Ann", commands.Rematch())
    assert [each.presence for each in pat.state.players] == [HERE, HERE, LOOKING_AWAY]


def after_a_match(then):
    table = Party(SHORT, ("Ann", "Bob", "Cy"), {"Pat": "Bob"}, paced=True)
    table.finish_match()
    if then == "lobby":
        table.do("Ann", commands.Rematch())
    return table, table.state("Bob").tally


@pytest.mark.parametrize("then", ["result", "lobby"])
def test_guests_wait_without_limit_for_a_host_who_stopped_between_matches(then):
    table, tally = after_a_match(then)
    table.network.crash(table["Ann"])
    table.wait(20 * GRACE)
    assert (table.state("Bob").host_gone, table.phones[0].state.host_gone) == ("lost", "lost")
    table.resume("Ann")
    table.wait(4)
    for state in (table.state("Ann"), table.state("Bob"), table.phones[0].state):
        assert (state.stage, state.host_gone, state.tally) == ("lobby", None, tally)
        assert [each.name for each in state.players] == ["Ann", "Bob", "Cy", "Pat"]


@pytest.mark.parametrize("then", ["result", "lobby"])
@pytest.mark.parametrize("how", ["lost", "left"])
def test_a_guest_carries_the_evening_on_and_the_old_host_comes_back_to_it(then, how):
    table, tally = after_a_match(then)
    if how == "left":
        table.do("Ann", commands.Leave())
    else:
        table.network.crash(table["Ann"])
        assert not table.state("Bob").may_carry_on
        table.wait(GRACE + 4)
    assert (table.state("Bob").host_gone, table.state("Bob").may_carry_on) == (how, True)
    table.do("Bob", commands.CarryOn())
    table.wait(4)
    assert [each.name for each in table.state("Cy").players] == ["Bob", "Cy", "Pat"]
    table.resume("Ann")
    table.wait(4)
    table.do("Bob", commands.Start())
    for state in (table.state("Ann"), table.state("Cy"), table.phones[0].state):
        assert (state.under_way, state.hosting, state.tally) == (True, False, tally)
        assert [each.name for each in state.players] == ["Ann", "Bob", "Cy", "Pat"]


def test_a_phone_whose_seat_was_claimed_through_another_laptop_does_not_come_back_as_a_namesake():
    table = Party(BLOCK, ("Ann", "Bob", "Cy"), {"Pat": "Bob"})
    table.network.crash(table["Bob"])
    table.wait(1)
    table.phone("Pat", "Ann", "wait")
    table.do("Ann", commands.GiveBack((3,)))
    table.resume("Bob")
    table.wait(3)
    assert (table.phones[1].state.seat, table.state().waiting, table.state().watchers) == (3, (), 0)


@pytest.mark.parametrize("then", ["result", "lobby"])
def test_of_two_who_carry_on_at_once_one_gives_way(then):
    table, tally = after_a_match(then)
    table.do("Ann", commands.Leave())
    table["Cy"].online = False
    for name in ("Bob", "Cy"):
        table.do(name, commands.CarryOn())
    assert table.state("Bob").hosting and table.state("Cy").hosting
    table["Cy"].online = True
    table.wait(6)
    assert table.state("Bob").hosting != table.state("Cy").hosting
    for state in (table.state("Bob"), table.state("Cy"), table.phones[0].state):
        assert ([each.name for each in state.players], state.tally) == (["Bob", "Cy", "Pat"], tally)


def test_somebody_without_a_seat_carries_on_if_nobody_else_is_left_and_can_resume_that():
    table = Party(SHORT, paced=True)
    table.seats = (*table.seats, "Di")
    table.arrive("Di", person=True)
    table.finish_match()
    tally = table.state().tally
    table.do("Ann", commands.Leave())
    table.do("Di", commands.CarryOn())
    table.do("Di", commands.Leave())
    table.network.boot(table["Di"], inputs.Resume(), person=True)
    table.wait(1)
    assert (table.state("Di").hosting, table.state("Di").tally) == (True, tally)


def test_a_seat_is_not_promised_twice():
    table = Party(BLOCK)
    for name in ("Di", "Ed"):
        table.phone(name, wish="wait")
        table.do("Ann", commands.GiveSeat(name, 3))
    assert table.state().promised == (("Di", 3),)
    assert "already promised to Di" in table.told("Ann", events.Refused)[-1].message


def test_a_guest_who_missed_two_matches_comes_to_the_third():
    table = Party(Rules.named("block", rounds=2), TWO, paced=True)
    table.finish_round()
    table.network.crash(table["Bob"])
    for _ in range(2):
        table.finish_match()
        table.do("Ann", commands.Rematch())
        table.start()
    table.resume("Bob")
    table.wait(3)
    assert (table.state("Bob").waits, table.state("Bob").tally.matches) == (True, 2)


def test_whoever_lost_their_chair_in_the_last_round_gets_another_in_the_lobby():
    table = Party(SHORT)
    table.phones[0].do(PresenceEvent.LOST)
    table.phone("Di", wish="wait")
    table.do("Ann", commands.GiveSeat("Di", 1))
    table.do("Ann", commands.StandIn(1))
    table.finish_match()
    table.open_pages()
    table.do("Ann", commands.Rematch())
    assert [each.name for each in table.state().players] == ["Ann", "Di", "Quin", "Pat"]


@pytest.mark.parametrize("server", ["Ann", "Bob"])
def test_a_phone_is_told_that_the_host_closed_the_table_whoever_serves_it(server):
    table = Party(BLOCK, ("Ann", "Bob"), {"Pat": server}, start=False)
    table.do("Ann", commands.Leave())
    client = ClientState(Pace())
    for event in table.phones[0].told(events.Changed | events.Notice):
        client.hear(event, 0)
    assert str(client.model(0).farewell) == "The host closed the table."
    assert not [each for each in table.told(server, events.Notice) if each.code == "closed"]
