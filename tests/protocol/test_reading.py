"""Real matches, read with nothing but protocol.md: the waits, every signature, and both deals."""

import msgpack
import pytest
from nacl.signing import VerifyKey

from p2pdomino import Rules
from p2pdomino.node import inputs
from p2pdomino.node.events import Turn
from p2pdomino.node.host.lobby import terms_of
from p2pdomino.testing.network import Network
from p2pdomino.wire import commands
from tests.protocol import by_the_book as book
from tests.protocol.by_the_book import DOUBLE_SIX, H

HOST = 255


def played(game, *, sealed):
    """The record of two rounds between a host, a bot and a guest, with a line of chat."""
    network = Network(seed=1)
    ann, bob = network.machine("Ann"), network.machine("Bob")
    terms = terms_of(Rules.named(game, rounds=2), "Ann", sealed=sealed, turn_seconds=None, grace_seconds=30)
    network.boot(ann, inputs.Open(terms, 3, ["random"]))
    network.boot(bob, inputs.Join(ann.address))
    network.call(bob, commands.Say("¡Hola!"))
    for machine in [ann, bob] * 200:
        turns = [event for event in machine.events if isinstance(event, Turn)]
        machine.events.clear()
        for turn in turns:
            network.call(machine, commands.Play(turn.view.legal_moves[0], turn.id))
    return bob.record


@pytest.fixture(
    scope="module", params=[("classic", False), ("classic", True), ("draw", False), ("draw", True)]
)
def record(request):
    game, sealed = request.param
    frames = played(game, sealed=sealed)
    head, entries = bytes(32), []
    for frame in frames:
        before, head = head, H("record", head, frame)
        entries.append(msgpack.unpackb(frame[4:]) | {"frame": frame, "before": before, "head": head})
    assert entries[-1]["type"] == "match_over"
    return entries


def of(entries, kind):
    return [entry for entry in entries if entry["type"] == kind]


def rounds(record):
    pairs = list(zip(of(record, "shuffle"), of(record, "round_over"), strict=True))
    assert len(pairs) == 2
    return [record[first["n"] : last["n"] + 1] for first, last in pairs]


def steps(entries, step):
    return {entry["who"]: entry["data"] for entry in of(entries, "stepped") if entry["step"] == step}


def waits(entries, step):
    """For a step that comes more than once: what the parties sent in each wait."""
    afters = {entry["after"] for entry in of(entries, "stepped") if entry["step"] == step}
    return [steps([each for each in entries if each.get("after") == after], step) for after in sorted(afters)]


def given_places(entries):
    """By seat: hands of five, and then the lowest place not yet given for each draw."""
    places = [list(range(seat * 5, seat * 5 + 5)) for seat in range(3)]
    for place, entry in enumerate((each for each in of(entries, "moved") if each["move"] == "draw"), 15):
        places[entry["seat"]].append(place)
    return places


def tile_of(move):
    return "-".join(sorted(move.partition("@")[0].split("-"), reverse=True))


def test_the_host_signs_each_entry_after_the_running_hash(record):
    for n, entry in enumerate(record):
        assert (entry["n"], entry["sig"]) == (n, entry["frame"][-64:])
        VerifyKey(record[0]["host"]).verify(H("entry", entry["before"], entry["frame"][:-64]), entry["sig"])


def test_a_seat_signs_what_the_document_says(record):
    keys, signed = [seat.get("key") for seat in record[0]["seats"]], set()
    for entry in record:
        seat = entry.get("who", entry.get("seat"))
        match entry["type"]:
            case "shuffle":
                ctx = entry["ctx"]
                assert ctx == H("ctx", entry["before"], entry["round"], entry["attempt"])
            case "round_over":
                closing = entry["head"]
            case "stepped":
                after = entry["after"]
                statement = H("step", ctx, seat, after, record[after]["head"], entry["step"], entry["data"])
            case "moved":
                wait = max(
                    each["n"]
                    for each in record[: entry["n"]]
                    if each["type"] in ("dealt", "moved", "stepped")
                )
                unlock = entry.get("unlock", b"")
                statement = H("move", ctx, seat, wait, record[wait]["head"], entry["move"], "player", unlock)
            case "signed":
                statement = H("agree", seat, closing)
            case "said":
                statement = H("chat", record[0]["id"], seat, entry["text"])
        if seat not in (None, HOST) and keys[seat]:
            VerifyKey(keys[seat]).verify(statement, entry["proof"])
            signed.add(entry["type"])
    assert signed == {"stepped", "moved", "signed", "said"}


def test_the_seeds_give_the_steps_the_opening_and_every_tile(record):
    terms = record[0]["terms"]
    for entries in rounds(record):
        ctx, parties, places = entries[0]["ctx"], entries[0]["parties"], given_places(entries)
        assert parties == [0, 2, HOST]
        opened = steps(entries, "reveal") | steps(entries, "open")
        seeds = {who: opened[who] for who in parties}
        if terms["sealed"]:
            deal = book.SealedDeal(ctx, seeds, DOUBLE_SIX)
            check_sealed_steps(entries, deal, places)
            master, order = deal.master, deal.order
        else:
            assert steps(entries, "commit") == {who: H("commit", ctx, who, seeds[who]) for who in parties}
            master = H("master", ctx, *seeds.values())
            order = book.shuffled(DOUBLE_SIX, book.perm(master, "deal", 28))
        (dealt,) = of(entries, "dealt")
        if terms["game"] == "classic":
            assert dealt["starter"] == book.lot(master, 3)[1]
        elif entries[0]["round"] == 1:
            double = max(tile for tile in order[:15] if tile[0] == tile[2])
            assert (dealt["starter"], dealt["opener"], dealt["tile"]) == (0, order.index(double) // 5, double)
        for seat, left in enumerate(entries[-1]["hands"]):
            moves = [entry["move"] for entry in of(entries, "moved") if entry["seat"] == seat]
            laid = [tile_of(move) for move in moves if move not in ("draw", "pass")]
            assert sorted(laid + left) == sorted(order[place] for place in places[seat])
            assert left == sorted(left, key=DOUBLE_SIX.index)


def check_sealed_steps(entries, deal, places):
    for step in ("commit", "mix", "lock", "cut"):
        assert steps(entries, step) == getattr(deal, step)
    holders = [0, HOST, 2]
    holder_of = {place: holders[seat] for seat in range(3) for place in places[seat]}
    owed = []
    for given in [range(15), *([place] for place in range(15, len(holder_of)))]:
        keys = {who: b"".join(deal.key(who, p) for p in given if holder_of[p] != who) for who in holders}
        owed.append({who: data for who, data in keys.items() if data})
    assert waits(entries, "unlock") == owed
    for top, claims in enumerate(waits(entries, "call")):
        place = deal.order.index(f"{6 - top}-{6 - top}")
        claim = {holder_of[place]: bytes([place // 5])} if place < 15 else {}
        assert claims == dict.fromkeys(holders, b"") | claim
    for entry in of(entries, "moved"):
        if entry["move"] not in ("draw", "pass"):
            place = deal.order.index(tile_of(entry["move"]))
            assert entry["unlock"] == bytes([place]) + deal.key(holders[entry["seat"]], place)
