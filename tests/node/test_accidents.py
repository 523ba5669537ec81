"""While the tiles and the people still exist the round goes on, and nobody is timed for another's silence."""

import itertools

import pytest
from msgspec.structs import replace

from p2pdomino.errors import CheckFailed, SeatIsKept, TableLost
from p2pdomino.node import events, inputs
from p2pdomino.node.host import quorum
from p2pdomino.node.states import Following, Lingering
from p2pdomino.rules import Rules
from p2pdomino.wire import commands, entries
from p2pdomino.wire.addresses import Address
from tests.node.cheats import GRACE, Company, entries_in, signed_anew, verify

both_deals = pytest.mark.parametrize("sealed", [False, True], ids=["commit-reveal", "sealed"])
TWO, THREE = ("Ann", "Bob"), ("Ann", "Bob", "Cy")
BLOCK = Rules.named("block", rounds=3, hand_size=4)


def in_play(seats=THREE, **options):
    table = Company(BLOCK, seats, **options)
    table.play_moves(3)
    return table


def codes(table, name):
    return [notice.code for notice in table.told(name, events.Notice)]


def kinds(table, name="Ann"):
    return {type(entry) for entry in entries_in(table[name].record)}


def hands(table):
    return [table.view(name).hand for name in table.seats]


def assert_goes_on(table, held):
    """With these hands, to the end of a round that was never void."""
    assert hands(table) == held
    rounds = len(table.ledger.outcomes)
    table.play_round()
    table.wait(1)
    table.play_until(lambda name: table.view(name).number > rounds + 1)
    assert len(table.ledger.outcomes) > rounds
    assert not kinds(table) & {entries.Void, entries.StandIn, entries.TakeOver, entries.CarryOn}
    table.assert_clean(rounds=len(table.ledger.outcomes))


def freeze(table, name, seconds, meanwhile=lambda: None):
    """Its system still takes bytes, and hands them over afterwards."""
    machine, network, waiting = table[name], table.network, []
    node, later = machine.node, network.later
    network.later = lambda to, what: waiting.append(what) if to is machine else later(to, what)
    node.next_tick, due = float("inf"), node.next_tick
    node.context.soon = None
    meanwhile()
    table.wait(seconds)
    node.next_tick, network.later = due, later
    for what in waiting:
        later(machine, what)
    network.flow()


def all_quit_at_once(table):
    """Nobody hears anybody else's goodbye."""
    for name in table.seats:
        table.network.later(table[name], commands.Leave())
    table.network.flow()


@both_deals
@pytest.mark.parametrize("guest", ["waits", "comes later", "takes no calls"])
def test_a_host_takes_back_the_entries_that_its_disk_lost(sealed, guest):
    table = in_play(TWO, sealed=sealed, grace=60)
    short = list(table["Ann"].record)
    table.play_round()
    table.play_moves(2)
    held, whole = hands(table), list(table["Bob"].record)
    table.network.crash(table["Ann"])
    table["Ann"].record = short
    if guest == "comes later":
        table.network.crash(table["Bob"])
    if guest == "takes no calls":
        table["Bob"].node._router.admission.accept = lambda *_: None
    table.resume("Ann")
    table.wait(10)
    if guest == "comes later":
        assert table["Ann"].record == short
        table.join("Bob")
        table.wait(2)
    assert table["Ann"].record[: len(whole)] == whole
    assert_goes_on(table, held)


def test_a_host_takes_no_entry_that_it_did_not_sign():
    table = in_play(TWO, grace=60)
    table.network.crash(table["Ann"])
    kept, bob = list(table["Ann"].record), table["Bob"].node
    forged = signed_anew([entries.Away(0)], bob.identity.key, kept)[-1]
    bob.guest.ledger.chain.append(forged, bob.identity.key.public)
    table.resume("Ann")
    table.wait(3)
    assert table["Ann"].record == kept


@both_deals
def test_a_host_that_resumes_after_the_grace_time_still_has_its_round(sealed):
    table = in_play(TWO, sealed=sealed, grace=1)
    held = hands(table)
    table.network.crash(table["Ann"])
    table.wait(5)
    table.resume("Ann")
    table.wait(2)
    assert_goes_on(table, held)


def quit_one_by_one(table):
    for name in ("Cy", "Bob", "Ann"):
        table.do(name, commands.Leave())
        table.wait(0.5)


@both_deals
def test_a_person_who_resumes_sees_who_is_missing_and_chooses_when_to_go_on(sealed, monkeypatch):
    monkeypatch.setattr(quorum, "HOST_SECONDS", 10)
    table = in_play(sealed=sealed, people=THREE)
    quit_one_by_one(table)
    table.resume("Ann")
    table.wait(3)
    table.join("Bob")
    table.wait(40)
    for name in TWO:
        state = table.told(name, events.Changed)[-1].state
        assert (state.missing, state.may_carry_on) == ((2,), name == "Ann")
    assert not kinds(table) & {entries.StandIn, entries.Void}
    table.do("Ann", commands.CarryOn())
    assert entries.StandIn in kinds(table)


@both_deals
def test_a_script_that_resumes_waits_the_whole_grace_time_from_when_the_table_could_go_on(sealed):
    table = in_play(sealed=sealed, grace=30)
    for name in THREE:
        table.network.crash(table[name])
    table.resume("Ann")
    table.wait(100)
    table.join("Bob")
    table.wait(29)
    assert entries.StandIn not in kinds(table)
    table.wait(3)
    assert entries.StandIn in kinds(table)


def test_a_seat_that_had_a_stand_in_is_waited_for_too():
    table = in_play(people=THREE)
    table.leave("Cy")
    for name in TWO:
        table.network.crash(table[name])
    table.resume("Ann")
    table.join("Bob")
    table.wait(5)
    moves = len(table.ledger.round.moves)
    table.wait(60)
    assert (table["Bob"].node.guest.table_state().missing, len(table.ledger.round.moves)) == ((2,), moves)


@both_deals
@pytest.mark.parametrize("moves_after", [1, 4])
@pytest.mark.parametrize("how", ["frozen", "cut off"])
def test_time_in_which_the_host_was_out_of_reach_is_not_the_players(sealed, moves_after, how):
    table = Company(BLOCK, TWO, sealed=sealed, turn_seconds=5, grace=30)
    assert table.play_until(lambda name: name == "Bob" and len(table.view(name).legal_moves) > 1)
    table.wait(2)
    move, told = table.view("Bob").legal_moves[-1], len(table.told("Bob", events.Moved))

    def play():
        table.wait(moves_after)
        table.play("Bob", move)

    if how == "frozen":
        freeze(table, "Ann", 8 - moves_after, play)
    else:
        table["Ann"].online = False
        play()
        table.wait(8 - moves_after)
        table["Ann"].online = True
    table.wait(2)
    assert table.told("Bob", events.Moved)[told] == events.Moved(1, move, "player")


@both_deals
def test_guests_find_a_host_whose_address_has_changed(sealed):
    table = in_play(sealed=sealed, grace=30)
    held, ann, machines = hands(table), table["Ann"], table.network.machines
    table.network.cut(ann)
    del machines[ann.address]
    ann.address = Address("2001:db8::99", ann.address.port)
    machines[ann.address] = ann
    table.network.cut(ann)
    table.wait(4)
    assert table["Bob"].node.roles.route == ann.address
    assert_goes_on(table, held)


@pytest.mark.parametrize("searching", [False, True])
def test_a_script_that_slept_looks_again_before_it_gives_up(searching):
    table = in_play(grace=1)
    if searching:
        table["Cy"].online = False
        table.wait(4)
        table["Cy"].online = True
    freeze(table, "Cy", 60)
    table.wait(2)
    assert type(table["Cy"].node.state) is Following


def test_a_host_that_was_cut_off_for_long_comes_back_as_a_guest():
    table = in_play(grace=30)
    table["Ann"].online = False
    table.wait(50)
    table["Ann"].online = True
    table.wait(3)
    assert type(table["Ann"].node.state) is Following


def test_a_script_without_a_network_is_not_spending_its_patience():
    table = in_play(grace=1)
    table["Cy"].online = False
    table.do("Cy", inputs.Online(False))
    table.wait(100)
    table["Cy"].online = True
    table.do("Cy", inputs.Online(True))
    table.wait(2)
    assert type(table["Cy"].node.state) is Following


@pytest.mark.parametrize("back_in_time", [False, True])
def test_a_lone_script_that_resumes_says_stranded_and_never_carries_on_unasked(back_in_time):
    table = in_play(grace=30)
    table["Cy"].online = False
    table.network.crash(table["Cy"])
    table.boot("Cy", inputs.Resume())
    table.wait(29)
    assert (codes(table, "Cy"), table["Cy"].node.host) == (["stranded"], None)
    table["Cy"].online = back_in_time
    table.wait(12)
    assert not kinds(table, "Cy") & {entries.CarryOn, entries.TakeOver}
    assert isinstance(table["Cy"].error, TableLost) != back_in_time
    assert table["Cy"].secrets is not None


@pytest.mark.parametrize("order", list(itertools.permutations(THREE)), ids="-".join)
@pytest.mark.parametrize("command", ["resume", "join"])
@pytest.mark.parametrize(("sealed", "bots"), [(False, 0), (True, 0), (True, 1)])
def test_all_quit_at_once_and_come_back_to_the_same_round(order, command, sealed, bots):
    table = in_play(sealed=sealed, bots=bots, grace=30)
    held = hands(table)
    all_quit_at_once(table)
    for name in order:
        getattr(table, command)(name)
        table.wait(4)
    assert_goes_on(table, held)


def test_an_heir_whose_seed_never_comes_deals_the_round_again():
    table = in_play(grace=30)
    all_quit_at_once(table)
    table["Bob"].record, table["Cy"].record = list(table["Ann"].record), list(table["Ann"].record)
    table.resume("Bob")
    table.resume("Cy")
    table.wait(29)
    assert entries.Void not in kinds(table, "Bob")
    table.wait(5)
    assert entries.Void in kinds(table, "Bob")


def test_a_lobby_has_the_grace_time_and_keeps_its_order():
    table = Company(BLOCK, ("Cy", "Ann", "Bob"), start=False, grace=30)
    table["Ann"].online = False
    table.wait(10)
    table["Ann"].online = True
    table.wait(3)
    table.start()
    assert table.ledger.roster.names == ("Cy", "Ann", "Bob")


def test_a_lobby_whose_host_stays_away_is_given_up():
    table = Company(BLOCK, start=False)
    table.network.crash(table["Ann"])
    table.wait(GRACE + 1)
    assert isinstance(table["Bob"].error, TableLost)


def test_a_guest_whose_welcome_is_lost_has_kept_the_key_to_its_seat():
    table = Company(BLOCK, TWO, start=False)
    table.machines["Cy"] = cy = table.network.machine("Cy")
    table.seats, send = THREE, table.network.send
    table.network.send = lambda by, link, frames: b"welcome" in frames[0] or send(by, link, frames)
    table.join("Cy")
    table.start()
    table.network.crash(cy)
    table.network.send = send
    table.join("Cy")
    assert len(table.view("Cy").hand) == len(table.view("Bob").hand)


@both_deals
def test_a_host_that_lost_everybody_at_once_suspects_itself_and_asks(sealed):
    table = in_play(TWO, sealed=sealed, people=TWO)
    held, table["Ann"].online = hands(table), False
    table.wait(60)
    assert "check your own network" in table.notices("Ann")[-1]
    table["Ann"].online = True
    table.wait(3)
    assert_goes_on(table, held)


def test_a_host_that_suspects_itself_goes_on_when_told_to():
    table = in_play(TWO)
    table["Bob"].online = False
    table.wait(GRACE + 6)
    table.do("Ann", commands.CarryOn())
    assert entries.StandIn in kinds(table)


def finished_without_cy():
    table = Company(Rules.named("block", rounds=1), people=THREE)
    table.network.crash(table["Cy"])
    table["Cy"].online = False
    table.wait(GRACE + 1)
    while not table.ledger.over:
        table.play_until(lambda name: False)
        table.wait(0.4)
    return table


@pytest.mark.parametrize("host", ["stays", "has gone", "has a new lobby", "has a new match"])
def test_a_guest_who_was_away_at_the_end_gets_it_from_whoever_is_still_there(host):
    table = finished_without_cy()
    record = list(table["Bob"].record)
    if host == "has gone":
        table.do("Ann", commands.Leave())
        assert type(table["Bob"].node.state) is Lingering
    elif host != "stays":
        table.do("Ann", commands.Rematch())
    if host == "has a new match":
        table.start()
    table.join("Cy")
    table.wait(2)
    assert table.told("Cy", events.MatchOver) == table.told("Bob", events.MatchOver) != []
    assert (table["Cy"].record, table["Cy"].error) == (record, None)
    assert (type(table["Cy"].node.state) is Lingering) or host != "has gone"


def test_a_stranger_at_a_match_that_is_over_is_told_so():
    table = finished_without_cy()
    table.machines["Di"], table.seats = table.network.machine("Di"), (*THREE, "Di")
    table.join("Di")
    assert str(table["Di"].error).startswith("The match at this table is over")


def test_the_heir_is_one_that_most_can_reach_and_the_rest_are_told_why():
    table = Company(BLOCK, ("Ann", "Bob", "Cy", "Di"))
    table["Ann"].node.host.peers.seated[1].network = "2001:db8:1::1"
    table.do("Ann", commands.Leave())
    assert table["Cy"].node.host is not None
    assert ["other_network" in codes(table, name) for name in ("Bob", "Cy", "Di")] == [True, False, False]


def test_somebody_with_an_absent_players_name_is_told_that_the_seat_needs_its_key():
    table = in_play()
    table.network.crash(table["Cy"])
    table["Cy"].secrets = None
    table.join("Cy")
    assert isinstance(table["Cy"].error, SeatIsKept)


def test_a_retold_record_that_fails_its_check_is_kept_as_evidence():
    table = in_play()
    table.network.crash(table["Ann"])
    table.wait(GRACE + 3)
    table.network.crash(table["Cy"])
    bob = table["Bob"].node
    shared = next(n for n, e in enumerate(entries_in(table["Bob"].record)) if isinstance(e, entries.TakeOver))
    table["Cy"].record = signed_anew([entries.Back(0)], table.founder_key, table["Cy"].record[:shared])
    own = list(table["Cy"].record)
    false = signed_anew(
        [replace(bob.guest.ledger.match_entry, id=bytes(16))], bob.identity.key, table["Bob"].record
    )
    bob.guest.ledger.chain.frames.append(false[-1])
    table.join("Cy")
    table.wait(2)
    assert isinstance(table["Cy"].error, CheckFailed)
    assert table["Cy"].record == own
    assert verify(table["Cy"].evidence) == (1, f"The check failed. {table['Cy'].error}\n")


def test_a_host_waits_for_the_guest_that_has_what_its_disk_lost():
    table = in_play(grace=60)
    table.network.crash(table["Cy"])
    short = list(table["Ann"].record)
    table.do("Bob", commands.Say("Where is Cy?"))
    held = [table.view(name).hand for name in TWO]
    for name in TWO:
        table.network.crash(table[name])
    table["Ann"].record = short
    for name in ("Ann", "Cy", "Bob"):
        table.resume(name)
        table.wait(5)
    assert entries.Said in kinds(table)
    assert_goes_on(table, [*held, table.view("Cy").hand])


def test_those_who_are_back_can_chat_while_they_wait():
    table = in_play(people=THREE)
    quit_one_by_one(table)
    for name in TWO:
        table.resume(name)
        table.wait(2)
    table.do("Bob", commands.Say("Morning"))
    assert table.told("Ann", events.Chat) == [events.Chat("Bob", "Morning")]
    assert table.notices("Ann").count("Bob is back.") == 1
    table.resume("Cy")
    assert table.notices("Ann").count("Bob is back.") == 1


def test_a_table_finds_itself_when_everybody_has_a_new_address_and_nobody_knows_the_heir():
    table = in_play(grace=30)
    held, machines = hands(table), table.network.machines
    all_quit_at_once(table)
    for n, machine in enumerate(list(machines.values())):
        del machines[machine.address]
        machine.address = Address(f"2001:db8::a{n}", machine.address.port)
        machines[machine.address] = machine
    for name in THREE:
        table.resume(name)
    table.wait(8)
    assert_goes_on(table, held)


def test_two_scripts_of_three_go_on_after_the_grace_time_though_all_had_said_goodbye():
    table = in_play()
    all_quit_at_once(table)
    for name in TWO:
        table.resume(name)
    table.wait(GRACE + 5)
    assert kinds(table, "Bob") & {entries.StandIn, entries.Void, entries.CarryOn} == {entries.StandIn}


def test_whoever_chooses_to_carry_on_is_followed_by_those_who_had_said_goodbye():
    table = in_play(people=THREE)
    all_quit_at_once(table)
    for name in ("Ann", "Cy"):
        table.resume(name)
    table.wait(4)
    table.do("Ann", commands.CarryOn())
    table.wait(3)
    assert (type(table["Cy"].node.state), table.view("Cy").number) == (Following, 1)


def test_a_guest_that_never_heard_the_terms_waits_the_usual_grace_time():
    table = Company(BLOCK, TWO, start=False)
    table["Bob"].node.guest.lobby, table["Ann"].online = None, False
    table.wait(25)
    table["Ann"].online = True
    table.wait(2)
    assert type(table["Bob"].node.state) is Following
