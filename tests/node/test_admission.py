"""Getting in, and the limits that keep one connection from costing the others anything."""

import hashlib
import hmac

import pytest

from p2pdomino.fair.hashing import digest
from p2pdomino.fair.keys import Key
from p2pdomino.node import inputs
from p2pdomino.node.host.lobby import terms_of
from p2pdomino.node.states import Following
from p2pdomino.rules import Rules
from p2pdomino.testing import Table
from p2pdomino.testing.network import Network
from p2pdomino.wire import commands, limits
from tests.frames import frame, hello
from tests.node.cheats import Company, verify


def greet(table, data):
    socket = table.connect()
    socket.send(data)
    return socket, socket.receive()


def try_password(table, password):
    socket, (challenge,) = greet(table, hello(password=True))
    key = hashlib.scrypt(password.encode(), salt=challenge["salt"], n=2**14, r=8, p=1, dklen=32)
    statement = digest("admit", challenge["table"], challenge["host"], challenge["nonce"], b"")
    socket.send(frame(type="response", mac=hmac.digest(key, statement, "sha256")))
    return socket


def test_a_plain_hello_is_enough_at_an_open_table():
    _, answers = greet(Table(players=3, empty_seats=2), hello("ann"))
    assert (answers[0]["type"], answers[0]["seat"], answers[0]["name"]) == ("welcome", 1, "ann 2")


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (frame(type="hello", protocol=2, name={"new": "shape"}), "protocol"),
        (frame(type="hello", protocol=1, name=7), "malformed"),
        (frame(type="move", id=1, move="draw"), "hello_first"),
        (b"GET / HTTP/1.1\r\n\r\n", "malformed"),
        (hello(key=bytes(32)), "bad_proof"),
        (hello(), "started"),
    ],
)
def test_a_bad_opening_costs_its_sender_the_connection_and_nobody_else_anything(data, code):
    table = Table()
    socket, answers = greet(table, data)
    assert ([answer["code"] for answer in answers], socket.closed) == ([code], True)
    table.play_out()
    assert table.winners


def test_another_version_is_refused_with_both_numbers():
    _, (refusal,) = greet(Table(), hello(protocol=7))
    assert "protocol 1" in refusal["message"]
    assert "protocol 7" in refusal["message"]


def test_a_guest_without_a_key_is_told_why_it_cannot_sit_at_a_sealed_table():
    _, (refusal,) = greet(Table(empty_seats=1, sealed=True), hello())
    assert (refusal["code"], "sealed" in refusal["message"]) == ("key_needed", True)


def test_a_seat_is_not_taken_by_quoting_its_public_key():
    table = Table()
    seats = next(message for message in table.sent(0) if message["type"] == "match")["seats"]
    socket, (challenge,) = greet(table, hello("Ann", key=seats[0]["key"]))
    statement = digest("admit", challenge["table"], challenge["host"], challenge["nonce"], seats[0]["key"])
    socket.send(frame(type="response", proof=Key(bytes(32)).sign(statement)))
    assert [answer["code"] for answer in socket.receive()] == ["bad_proof"]
    assert "away" not in [message["type"] for message in table.sent(1)]


def test_a_password_is_needed_even_to_watch():
    _, (refusal,) = greet(Table(password="secret"), hello(watch=True))
    assert refusal["code"] == "password"


def test_after_a_wrong_password_the_next_try_waits_a_second():
    table = Table(empty_seats=1, password="secret")
    assert try_password(table, "guess").receive()[0]["code"] == "password"
    right = try_password(table, "secret")
    table.advance(0.8)
    assert not right.receive()
    table.advance(0.4)
    assert right.receive()[0]["type"] == "welcome"


def test_a_connection_that_says_nothing_has_ten_seconds():
    table = Table()
    idle = table.connect()
    table.advance(9.5)
    assert not idle.closed
    table.advance(1)
    assert (idle.receive()[0]["code"], idle.closed) == ("too_slow", True)


def test_a_hundred_idle_sockets_do_not_keep_a_guest_out():
    table = Table(empty_seats=1)
    idle = [table.connect() for _ in range(100)]
    assert greet(table, hello())[1][0]["type"] == "welcome"
    assert idle[0].receive()[0]["code"] == "busy"
    assert sum(not socket.closed for socket in idle) <= 64


def test_the_two_hundred_and_first_watcher_is_refused():
    table = Table()
    firsts = [greet(table, hello(watch=True))[1][0] for _ in range(201)]
    assert [first["type"] for first in firsts] == ["welcome"] * 200 + ["refused"]
    assert firsts[-1]["code"] == "watchers"


def test_a_flood_costs_its_sender_the_connection():
    table = Table()
    socket, _ = greet(table, hello(watch=True))
    socket.send(frame(type="ping") * 1000)
    answers = socket.receive()
    assert ([answer["type"] for answer in answers], socket.closed) == (["pong"] * 201 + ["refused"], True)
    assert answers[-1]["code"] == "too_fast"


def test_watchers_get_names_that_can_be_told_apart():
    table = Table()
    welcomes = [greet(table, hello(name, watch=True))[1][0] for name in ("Wes", "wes", "Ann")]
    assert [welcome["name"] for welcome in welcomes] == ["Wes", "wes 2", "Ann 2"]


def test_a_player_whose_old_connection_is_half_open_gets_the_seat_at_once():
    table = Company("draw")
    table.play_moves(3)
    hand = table.view("Bob").hand
    table["Bob"].online = False
    table.network.crash(table["Bob"])
    table.join("Bob")
    assert (table.network.now, type(table["Bob"].node.state)) == (0, Following)
    assert (table.view("Bob").hand, table.notices("Cy")) == (hand, [])


@pytest.mark.parametrize("chatter", [b"", frame(type="tick")], ids=["silence", "chatter"])
def test_a_port_that_never_challenges_is_given_up_in_good_time(chatter):
    table = Company(start=False)
    table["Ann"].node._router._let_in = lambda stranger: None
    table.machines["Di"] = di = table.network.machine("Di")
    table.join("Di")
    # Starting, looking for a seat to take back and hanging up need the rest of ten seconds.
    while di.node and table.network.now < 6:
        table.network.call(di, inputs.Received(di.node.state.handshake.link, chatter))
        table.wait(0.4)
    assert "No table answers" in str(di.error)


def test_chat_stops_before_the_record_is_full_and_then_the_table_closes(monkeypatch):
    table = Company("draw")
    size = table.ledger.chain.size
    monkeypatch.setattr(limits, "CHAT_RECORD_BYTES", size - 1)
    monkeypatch.setattr(limits, "RECORD_BYTES", size + 1000)
    table.do("Bob", commands.Say("hello"))
    assert table.refusals("Bob") == ["record_full"]
    table.play_until(lambda name: False)
    assert all("size limit" in str(table[name].error) for name in ("Ann", "Bob"))
    assert verify(table["Bob"].record)[0] == 0


@pytest.mark.parametrize("password", [None, "secret"])
def test_everybody_inside_knows_whether_the_table_has_a_password(password):
    network = Network()
    host, guest = network.machine("Ann"), network.machine("Bob")
    terms = terms_of(Rules.named("block"), "Ann", sealed=False, turn_seconds=None, grace_seconds=5)
    network.boot(host, inputs.Open(terms, None), password=password, person=True)
    network.boot(guest, inputs.Join(host.address), password="secret", person=True)
    assert [each.events[-1].state.locked for each in (host, guest)] == [bool(password)] * 2
