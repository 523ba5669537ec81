"""Clients written from protocol.md alone, at a real host: editions, presence, claims, runners, carrying."""

import msgpack
import pytest
from nacl import bindings

from p2pdomino import Rules
from p2pdomino.node import inputs
from p2pdomino.node.host.lobby import terms_of
from p2pdomino.testing.network import Network
from p2pdomino.testing.table import Socket
from p2pdomino.wire import commands
from tests.protocol import by_the_book as book
from tests.protocol import page
from tests.protocol.by_the_book import DOUBLE_SIX, H

GRACE = 2


def frame(message):
    body = msgpack.packb(message)
    return len(body).to_bytes(4) + body


class Person:
    """Takes part in commit-reveal, opens its hand, and makes no move."""

    def __init__(self, room, send):
        self.private, self.seed = room.network.random.randbytes(32), room.network.random.randbytes(32)
        self.key, self._send, self.got, self._answered = book.public(self.private), send, [], set()

    def send(self, kind, **fields):
        self._send(frame({"type": kind, **fields}))

    def all(self, kind):
        return [message for message in self.got if message["type"] == kind]

    def codes(self, kind):
        return [message["code"] for message in self.all(kind)]

    def tiles(self, host):
        box = self.all("hand")[-1]["box"]
        opened = bindings.crypto_box_open(box[24:], box[:24], *book.box_keys(host, self.private))
        return [DOUBLE_SIX[index] for index in opened[32:] if index != 255]

    def take_part(self, record, heads):
        keys = [seat.get("key") for seat in record[0]["seats"]] if record else []
        shuffle = next((entry for entry in record if entry["type"] == "shuffle"), None)
        if shuffle is None or self.key not in keys:
            return
        seat, ctx = keys.index(self.key), shuffle["ctx"]
        commits = [entry["n"] for entry in record if entry.get("step") == "commit"]
        step, after, data = "commit", shuffle["n"], H("commit", ctx, seat, self.seed)
        if len(commits) == len(shuffle["parties"]):
            step, after, data = "reveal", commits[-1], self.seed
        if after not in self._answered:
            self._answered.add(after)
            proof = book.sign(self.private, H("step", ctx, seat, after, heads[after], step, data))
            self.send("step", step=step, after=after, data=data, proof=proof)


class Client(Person):
    def __init__(self, room, name, **hello):
        self.socket, self._room = Socket(room.network, room.ann), room
        super().__init__(room, self.socket.send)
        self.channels, self.record, self._heads = {}, [], []
        self.send("hello", **{"protocol": 1, "name": name, "key": self.key, "edition": 3} | hello)
        (challenge,) = self.socket.receive()
        self.table, self.host = challenge["table"], challenge["host"]
        admit = H("admit", self.table, self.host, challenge["nonce"], self.key)
        self.send("response", proof=book.sign(self.private, admit))
        room.clients.append(self)
        room.wait(0.5)

    @property
    def status(self):
        return self.all("status")[-1]

    def carry(self, channel, name, *, proxy=None, **fields):
        person = Person(self._room, lambda inner: self.send("relay", channel=channel, frame=inner))
        self.channels[channel] = person
        proof = book.sign(person.private, H("carry", self.table, proxy or self.key))
        self.send("carry", channel=channel, key=person.key, proof=proof, name=name, **fields)
        self._room.wait(0.5)
        return person

    def ask(self, kind, **fields):
        self.send(kind, **fields)
        self._room.wait(0.5)

    def read(self):
        for message in self.socket.receive():
            self.got.append(message)
            if message["type"] == "relay":
                self.channels[message["channel"]].got.append(msgpack.unpackb(message["frame"][4:]))
            elif "n" in message:
                # This msgpack writes the bytes that it read, so the frame can be made again.
                self._heads.append(H("record", self._heads[-1] if self._heads else bytes(32), frame(message)))
                self.record.append(message)
        if not self.socket.closed:
            self.send("ping")
            for person in (self, *self.channels.values()):
                person.take_part(self.record, self._heads)


class Room:
    def __init__(self):
        self.network, self.clients = Network(seed=1), []
        self.ann = self.network.machine("Ann")
        terms = terms_of(Rules.named("block"), "Ann", sealed=False, turn_seconds=None, grace_seconds=GRACE)
        self.network.boot(self.ann, inputs.Open(terms, None))

    def wait(self, seconds):
        for _ in range(int(seconds * 4)):
            self.network.advance(0.25)
            for client in self.clients:
                client.read()

    def host(self, command):
        self.network.call(self.ann, command)
        self.wait(1.5)


@pytest.fixture
def room():
    return Room()


@pytest.mark.parametrize(("edition", "closed"), [(1, ["update"]), (2, [])])
def test_an_early_end_is_sent_only_to_editions_that_can_follow_it(room, edition, closed):
    bob = Client(room, "Bob", edition=edition)
    room.host(commands.Start())
    room.host(commands.EndMatch())
    assert bob.codes("closed") == closed
    assert len(bob.all("match_over")) == (not closed)


def test_a_stand_in_closes_an_older_guest_only_in_that_seat(room):
    bob, cy = Client(room, "Bob", edition=2), Client(room, "Cy", edition=1)
    room.host(commands.Start())
    room.host(commands.StandIn(1))
    room.wait(2 * GRACE)
    assert (bob.codes("closed"), cy.codes("closed")) == (["update"], [])
    assert [entry["seat"] for entry in cy.all("stand_in")] == [1]


def test_a_seat_lets_a_bot_stand_in_and_takes_the_seat_back(room):
    bob = Client(room, "Bob")
    room.host(commands.Start())
    bob.ask("stand_in", seat=1)
    assert [(entry["seat"], entry["stays"]) for entry in bob.all("away")] == [(1, True)]
    assert (len(bob.all("stand_in")), bob.status["gone"]) == (1, [1])
    bob.ask("want_seat")
    assert [entry["seat"] for entry in bob.all("back")] == [1]


def test_any_seat_may_ask_for_a_stand_in_once_the_mover_is_overdue(room):
    clients = {1: Client(room, "Bob"), 2: Client(room, "Cy")}
    room.host(commands.Start())
    if (seat := clients[1].all("dealt")[0]["opener"]) == 0:
        room.host(commands.Play(clients[1].all("dealt")[0]["tile"], clients[1].all("dealt")[0]["n"]))
        seat = 1
    mover, other = clients[seat], clients[3 - seat]
    mover.ask("idle", idle=True)
    other.ask("stand_in", seat=seat)
    assert (other.codes("refused"), other.all("stand_in")) == (["not_hosting"], [])
    room.wait(GRACE)
    assert other.status["overdue"] == [seat]
    other.ask("stand_in", seat=seat)
    assert [entry["seat"] for entry in other.all("stand_in")] == [seat]


def test_a_claim_gets_the_hand_only_after_a_yes(room):
    bob = Client(room, "Bob")
    room.host(commands.Start())
    bob.ask("idle", idle=True, gone=True)
    again = Client(room, "BOB", wait=True, claim=True)
    assert (again.status["claims"], again.all("hand")) == (
        [{"seat": 1, "key": again.key, "granted": False}],
        [],
    )
    assert Client(room, "Bob", wait=True, claim=True).codes("refused") == ["claimed"]
    room.host(commands.GiveBack((1,)))
    (seated,) = again.all("seated")
    assert (seated["seat"], seated["sitter"]["key"], seated["claimed"]) == (1, again.key, True)
    assert again.tiles(again.host) == bob.tiles(bob.host)
    assert bob.codes("closed") == ["replaced"]


def test_only_an_appointed_guest_runs_the_room(room):
    bob, cy = Client(room, "Bob"), Client(room, "Cy")
    room.host(commands.Appoint("Bob"))
    assert cy.status["runner"] == {"name": "Bob", "key": bob.key}
    cy.ask("add_bot")
    bob.ask("remove", seat=2, name="Cy")
    bob.ask("change", game="draw", house={"hand_size": 5}, turn_seconds=60)
    bob.ask("add_bot", level="easy")
    bob.ask("start")
    assert (cy.codes("refused"), cy.codes("closed"), bob.status["barred"]) == (
        ["not_hosting"],
        ["removed"],
        ["Cy"],
    )
    terms, seats = bob.record[0]["terms"], bob.record[0]["seats"]
    assert (terms["game"], terms["rules"]["hand_size"], terms["turn_seconds"]) == ("draw", 5, 60)
    assert [seat.get("bot") for seat in seats] == [None, None, "easy"]
    assert Client(room, "cy", watch=True, person=True).codes("refused") == ["removed"]


@pytest.mark.parametrize(
    ("code", "kind", "fields"),
    [
        ("started", "rematch", {}),
        ("no_match", "adjourn", {}),
        ("no_seat", "decline", {"seat": 0}),
        ("no_bot", "add_bot", {"level": "perfect"}),
        ("bad_line", "change", {"game": "chess"}),
    ],
)
def test_a_runner_who_is_refused_stays(room, code, kind, fields):
    bob = Client(room, "Bob")
    room.host(commands.Appoint("Bob"))
    bob.ask(kind, **fields)
    assert code in page.first_column("Refused, and the guest stays")
    assert (bob.codes("refused"), bob.socket.closed) == ([code], False)


def test_those_who_are_carried_share_one_record_and_each_get_their_own_hand(room):
    laptop = Client(room, "Laptop", watch=True)
    ana, bo = laptop.carry(1, "Ana"), laptop.carry(2, "Bo")
    assert [seat.get("key") for seat in laptop.all("lobby")[-1]["seats"]] == [None, ana.key, bo.key]
    room.host(commands.Start())
    assert [seat.get("via") for seat in laptop.record[0]["seats"]] == [None, laptop.key, laptop.key]
    assert [entry["n"] for entry in laptop.record] == list(range(len(laptop.record)))
    assert {message["type"] for message in ana.got} == {"welcome", "hand"}
    assert len({*ana.tiles(laptop.host), *bo.tiles(laptop.host)}) == 2 * len(ana.tiles(laptop.host)) > 0


def test_a_proof_for_another_carrier_ends_only_its_channel(room):
    laptop = Client(room, "Laptop")
    assert laptop.carry(1, "Ana", proxy=laptop.host).codes("refused") == ["bad_proof"]
    assert [welcome["seat"] for welcome in laptop.carry(1, "Ana").all("welcome")] == [2]


def test_a_carrier_that_holds_the_claimed_key_is_told_to_use_it(room):
    laptop = Client(room, "Laptop")
    ana = laptop.carry(1, "Ana")
    room.host(commands.Start())
    ana.send("idle", idle=True, gone=True)
    again = laptop.carry(2, "Ana", wait=True, claim=True, holds=True)
    room.host(commands.GiveSeat("Ana", 2))
    assert ([granted["key"] for granted in again.all("granted")], laptop.all("seated")) == ([ana.key], [])
