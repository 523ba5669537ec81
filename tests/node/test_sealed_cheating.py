"""The sealed deal with one altered node, Mal: as a guest, as a host with a seat, and as a host with a bot."""

import pytest
from nacl import bindings

from p2pdomino.fair import curve
from p2pdomino.fair.deal import HOST, STOP
from p2pdomino.node import events
from p2pdomino.node.refusal import Refusal
from p2pdomino.rules import DRAW, PASS, Move, Rules, Tile
from p2pdomino.wire import entries, limits, messages
from p2pdomino.wire.frames import unpack
from tests.node.cheats import GRACE, Company, answering, entries_in, frames_in, verify

HONEST = ("Ann", "Bob", "Wes")
# What a seat signed is held against the seat, and what the host node signed against the host.
NAMED = {"guest": "Mal ", "last guest": "Mal ", "host": "Mal ", "host with a bot": "The host "}
THE_HOST = "Mal (the host) "
seated = pytest.mark.parametrize("role", ["guest", "host"])
anywhere = pytest.mark.parametrize("role", NAMED)

ORDER_TWO = (2**255 - 20).to_bytes(32, "little")


def table_with(role, dealer=None, rules="draw", **options):
    seats = {"last guest": ("Ann", "Bob", "Mal"), "host with a bot": ("Ann", "Bob")}
    return Company(
        rules,
        seats.get(role, ("Mal", "Ann", "Bob")),
        host="Ann" if "guest" in role else "Mal",
        bots=role == "host with a bot",
        sealed=True,
        watchers=["Wes"],
        dealers={"Mal": dealer},
        **options,
    )


def verdict(table):
    table.play_until(lambda name: table.view(name).number > 1)
    return table.verdict(*HONEST)


def send_step(table, step, data, after=None):
    """Mal signs a step, whether or not it is due."""

    def send(node):
        log = node.guest.ledger.round
        when = log.after if after is None else after
        proof = node.identity.key.sign(log.step_statement(0, when, step, data))
        node.roles.uplink.send(messages.Step(step, when, data, proof))

    table.do("Mal", send)


def keys_released(table):
    """How many times a guest has sent the host keys or a seed."""
    sent = (unpack(frame) for data in table.host.received.values() for frame in frames_in(data))
    return sum(message.get("step") in ("unlock", "open") for message in sent)


def hidden_duplicate(deck, party, ask):
    """Every second slot gets its neighbour's tile, under its own lock, so that no point repeats."""
    points = curve.split(ask.deck)
    return type(party).answer(
        party, ask._replace(deck=b"".join(points[i - i % 2] for i in range(len(points))))
    )


TAMPERING = {
    "a point twice": ("mix", lambda d, *_: d[:32] + d[:-32], "put the same tile in the deck twice"),
    "a hidden duplicate": ("lock", hidden_duplicate, "did not lock the tiles as they had committed to"),
    "a replaced tile": (
        "mix",
        lambda d, *_: curve.point_of(Tile(6, 6)) + d[32:],
        "did not mix the tiles as they had committed to",
    ),
    "another mix": ("mix", lambda d, *_: d[32:] + d[:32], "did not mix the tiles as they had committed to"),
    "a false key": ("unlock", lambda d, *_: curve.scalar("false") + d[32:], "gave a false key"),
    "a zero key": ("unlock", lambda d, *_: bytes(32) + d[32:], "gave a key that is no key"),
    "an unreduced key": ("unlock", lambda d, *_: b"\xff" * 32 + d[32:], "gave a key that is no key"),
    "too few keys": ("unlock", lambda d, *_: d[32:], "gave 13 keys instead of 14"),
    "too few tiles": ("mix", lambda d, *_: d[32:], "passed on 27 tiles instead of 28"),
    "too many tiles": ("lock", lambda d, *_: d + d[:16], "passed on 28.5 tiles instead of 28"),
    "no point": ("mix", lambda d, *_: b"\x02" + bytes(31) + d[32:], "put an invalid point in the deck"),
    "a small point": ("lock", lambda d, *_: d[:-32] + ORDER_TWO, "put an invalid point in the deck"),
    "a marked point": (
        "mix",
        lambda d, *_: bindings.crypto_core_ed25519_add(d[:32], ORDER_TWO) + d[32:],
        "put an invalid point in the deck",
    ),
    "a short commitment": ("commit", lambda d, *_: d[:32], "sent a commitment of 32 bytes instead of 64"),
    "another cut": ("cut", lambda d, *_: d[::-1], "changed their cut after committing to it"),
    "another seed": ("open", lambda d, *_: d[::-1], "changed their seed after committing to it"),
    "a claim for Ann": ("call", lambda *_: b"\x01", "claimed the opening tile for a seat that is not theirs"),
}


# Coming last matters only to the steps that go round the table.
CASES = [(r, t) for t in TAMPERING for r in NAMED if r != "last guest" or TAMPERING[t][0] in ("mix", "lock")]


@pytest.mark.parametrize(("role", "tampering"), CASES)
def test_a_step_that_was_tampered_with_names_its_sender(role, tampering):
    step, change, what = TAMPERING[tampering]
    table = table_with(role, answering(step, change), Rules.named("draw", hand_size=7))
    assert verdict(table).startswith(NAMED[role] + what)


@seated
def test_a_duplicate_stops_the_round_as_soon_as_its_holder_sees_the_other(role):
    # In some deals no holder ever sees both, and only the audit finds it.
    for seed in range(10):
        table = table_with(role, answering("lock", hidden_duplicate), seed=seed)
        verdict(table)
        steps = [getattr(entry, "step", None) for entry in entries_in(table["Wes"].record)]
        if STOP in steps:
            break
    assert set(steps[steps.index(STOP) + 1 :]) == {"open"}


def test_an_invalid_point_is_named_even_if_the_host_sits_on_the_stop():
    table = table_with("host", answering("mix", TAMPERING["no point"][1]), start=False)
    room = table.host.node.host.peers
    append = room.append
    room.append = lambda ledger, entry: getattr(entry, "step", None) == STOP or append(ledger, entry)
    table.start()
    assert table.verdict("Ann").startswith("Mal put an invalid point in the deck")
    table.wait(GRACE + 1)
    assert table.verdict("Bob", "Wes").startswith("Mal put an invalid point in the deck")


def dealt_so(role, wanted, dealer=None, rules="draw"):
    """The first table at which the honest deal suits the test. Seeds do not depend on the dealer."""
    seed = next(seed for seed in range(40) if wanted(table_with(role, rules=rules, seed=seed)))
    return table_with(role, dealer, rules, seed=seed)


@anywhere
def test_hiding_the_opening_tile_is_named(role):
    mal = 0 if role in ("guest", "host") else 2
    table = dealt_so(role, lambda t: t.ledger.round.opener.seat == mal, answering("call", lambda *_: b""))
    assert verdict(table).startswith(NAMED[role] + "lied about holding the opening tile")


def test_hiding_the_only_opening_tile_with_no_boneyard_is_named_at_once():
    rules = Rules.named("chicken-foot", hand_size=11)
    seats = ("Ann", "Bob", "Cy", "Di", "Ed")
    holder = Company(rules, seats, host="Zed", sealed=True).mover()
    table = Company(
        rules, seats, host="Zed", sealed=True, dealers={holder: answering("call", lambda *_: b"")}
    )
    honest = [name for name in table.machines if name != holder]
    assert table.verdict(*honest).startswith(f"{holder} lied about holding the opening tile")


@seated
def test_claiming_an_opening_tile_that_another_holds_is_named(role):
    table = dealt_so(
        role,
        lambda t: t.ledger.round.opener.seat != 0 and t.ledger.round.opener.tile == Tile(6, 6),
        answering("call", lambda *_: b"\x00"),
    )
    assert verdict(table).startswith(NAMED[role] + "lied about holding the opening tile")


@seated
@pytest.mark.parametrize(("game", "move", "did"), [("block", PASS, "passed"), ("draw", DRAW, "drew")])
def test_passing_or_drawing_while_bound_to_play_is_named(role, game, move, did):
    table = table_with(role, rules=game)
    assert table.play_until(
        lambda name: name == "Mal" and table.view(name).history and table.view(name).legal_moves[0].tile
    )
    view = table.view("Mal")
    table.force("Mal", move)
    what = f"{did} on move {len(view.history) + 1} while bound to play {view.legal_moves[0]}"
    assert verdict(table).startswith(NAMED[role] + what)


def signed_move(table, seat, move, by="player", unlock=b""):
    statement = table.ledger.round.move_statement(seat, move, by, unlock)
    return entries.Moved(seat, move, by, unlock, table["Mal"].node.identity.key.sign(statement))


def send_move(table, moved):
    message = messages.Move(table.ledger.round.after, moved.move, unlock=moved.unlock, proof=moved.proof)
    table.do("Mal", lambda node: node.roles.uplink.send(message))


def at_the_turn_of(name, role, **options):
    table = table_with(role, **options)
    assert table.play_until(lambda mover: mover == name and table.view(name).history)
    return table


def test_a_guest_that_claims_a_draw_out_of_turn_is_refused_and_gets_no_key():
    table = at_the_turn_of("Bob", "guest")
    before = keys_released(table), len(table["Wes"].record)
    send_move(table, signed_move(table, 0, "draw"))
    assert table.refusals("Mal") == ["not_your_turn"]
    assert (keys_released(table), len(table["Wes"].record)) == before


@pytest.mark.parametrize(
    ("seat", "by", "what"),
    [
        (0, "player", "recorded a move for Mal out of turn"),
        (2, "player", "forged entry"),
        (2, "clock", "forged entry"),
        (2, "stand_in", "made a move for Bob without the right to"),
    ],
)
def test_a_host_that_records_a_draw_that_nobody_was_due_is_named_and_gets_no_key(seat, by, what):
    table = at_the_turn_of("Bob", "host", turn_seconds=60)
    before = keys_released(table)
    table.record(signed_move(table, seat, "draw", by))
    assert table.verdict(*HONEST).startswith(THE_HOST + what)
    assert keys_released(table) == before > 0


@seated
def test_laying_a_tile_with_a_false_key_is_refused_or_named(role):
    table = at_the_turn_of("Mal", role)
    view = table.view("Mal")
    end, own = view.ends[0], table["Mal"].node.guest.own.player._party.unlock(0, view.hand[0])
    tile = next(tile for tile in view.unseen if end.shows in (tile.high, tile.low))
    moved = signed_move(table, 0, f"{end.shows}-{tile.weight - end.shows}@{end.name}", unlock=own)
    if role == "guest":
        send_move(table, moved)
        assert table.refusals("Mal") == ["bad_proof"]
    else:
        table.record(moved)
        assert table.verdict(*HONEST).startswith(f"{NAMED[role]}laid {tile} with a key that does not open it")


@seated
def test_stopping_a_sound_round_to_get_the_seeds_opened_is_named(role):
    table = at_the_turn_of("Bob", role)
    send_step(table, STOP, b"")
    assert verdict(table).startswith(NAMED[role] + "stopped the round to see the tiles")


@seated
def test_opening_ones_own_seed_early_opens_no_other(role):
    table = at_the_turn_of("Bob", role)
    before = keys_released(table)
    send_step(table, "open", table["Mal"].node.guest.own.player._party._seed)
    assert table.verdict(*HONEST).startswith(NAMED[role] + "sent a step of the deal twice or out of order")
    assert keys_released(table) == before + (role == "guest")


@pytest.mark.parametrize(
    ("entry", "what"),
    [
        (entries.RoundOver((0,), True, (), (), ()), "ended the round before it was played out and opened"),
        (entries.Void((1,)), "dropped a round although nobody that it needed was missing"),
        (entries.Void((HOST,)), "dropped a round although nobody that it needed was missing"),
    ],
)
def test_a_host_that_ends_the_round_early_is_named_and_gets_no_seed(entry, what):
    table = at_the_turn_of("Bob", "host")
    before = keys_released(table)
    table.record(entry)
    assert table.verdict(*HONEST).startswith(THE_HOST + what)
    assert keys_released(table) == before


def step_of(table, who, step):
    story = entries_in(table["Wes"].record)
    return next(e for e in story if isinstance(e, entries.Stepped) and (e.who, e.step) == (who, step))


@seated
def test_a_second_and_different_answer_to_a_step_is_named(role):
    table = table_with(role)
    mix = step_of(table, 0, "mix")
    send_step(table, "mix", mix.data[::-1], mix.after)
    assert table.verdict(*HONEST).startswith(NAMED[role] + "sent a step of the deal twice or out of order")


def test_the_same_answer_again_is_no_foul_because_a_reconnect_may_send_it():
    table = table_with("guest")
    mix = step_of(table, 0, "mix")
    send_step(table, "mix", mix.data, mix.after)
    table.play_round()
    table.assert_clean(rounds=1)


def test_a_host_that_records_an_honest_step_twice_names_itself_and_not_the_sender():
    table = table_with("host")
    table.record(step_of(table, 1, "mix"))
    assert table.verdict(*HONEST).startswith(THE_HOST + "recorded a step of the deal twice")


@pytest.mark.parametrize("step", ["commit", "mix", "lock", "cut", "unlock", "call", "open"])
def test_a_host_that_spoils_an_honest_step_names_itself_and_not_the_sender(step):
    def spoiled(entry):
        if isinstance(entry, entries.Stepped) and (entry.who, entry.step) == (1, step):
            return entries.Stepped(1, step, entry.after, entry.data + b"\x07", entry.proof)
        return entry

    table = table_with("host", start=False)
    table.rewrite(spoiled)
    table.start()
    sentence = verdict(table)
    assert sentence.startswith("Mal (the host) forged entry")
    assert sentence.endswith("Ann did not sign it.")


def test_a_returning_player_does_not_blame_the_host_for_a_duplicate_that_a_guest_made():
    # Bob is away for the shuffle, so the host holds his tiles, and hands them to him when he is back.
    for seed in range(40):
        armed = []

        def three_duplicates(deck, party, ask, armed=armed):
            return (
                type(party).answer(party, ask._replace(deck=ask.deck[:96] * 2 + ask.deck[192:]))
                if armed
                else deck
            )

        table = table_with("guest", answering("lock", three_duplicates), seed=seed)
        armed.append(True)
        table.leave("Bob")
        if table["Ann"].error is None:
            table.join("Bob")
            if shared := set(table.view("Bob").hand) & {*table.view("Ann").hand, *table.view("Mal").hand}:
                assert verdict(table).startswith("Mal did not lock the tiles as they had committed to")
                moves = (e for e in entries_in(table["Wes"].record) if isinstance(e, entries.Moved))
                if shared & {Move.parse(moved.move).tile for moved in moves if moved.seat != 2}:
                    return
    pytest.fail("no deal gave Bob a tile that somebody else laid")


@pytest.mark.parametrize("step", ["commit", "mix", "lock", "cut", "unlock", "call", "open"])
def test_silence_is_leaving_and_never_cheating(step):
    table = table_with("guest", start=False)
    send = table.network.send
    unsent = b"\xa4step" + bytes([0xA0 + len(step)]) + step.encode()
    table.network.send = lambda machine, link, frames: (
        (machine is table["Mal"] and unsent in frames[0]) or send(machine, link, frames)
    )
    table.start()
    table.play_round()
    table.wait(GRACE + 1)
    table.play_round()
    for name in HONEST:
        codes = [notice.code for notice in table.told(name, events.Notice)]
        assert codes[-3:] == ["away", "stand_in", "void"]
    table.assert_clean(*HONEST, rounds=1)
    assert "Round 1 was void, and was dealt again. Missing: Mal." in verify(table["Bob"].record)[1]


def test_a_host_that_refuses_a_legal_move_is_shown_no_second_tile():
    table = Company("draw", ("Ann", "Bob"), sealed=True)
    assert table.play_until(
        lambda name: name == "Bob" and len({move.tile for move in table.view(name).legal_moves}) > 1
    )
    shown, turn = [], table["Bob"].node.guest.own.player.open_turn

    def refuse(peer, asked):
        shown.append(asked.unlock)
        raise Refusal("no_fit", "Try another.")

    table["Ann"].node.host.phase.referee.judge_move = refuse
    for move in table.view("Bob").legal_moves:
        table.do("Bob", lambda node, move=move: node.guest.own.play(move, turn))
    assert len(set(shown)) == 1


@pytest.mark.parametrize("sealed", [False, True])
def test_a_guest_cannot_hold_up_the_deal_by_connecting_again_and_again(sealed):
    table = Company("draw", sealed=sealed, start=False)
    table["Cy"].node.guest.advance = lambda uplink: None
    table.start()
    for _ in range(limits.RETURNS):
        table.wait(limits.STEP_SECONDS - 1)
        assert not table.ledger.voids
        table.network.cut(table["Cy"])
    assert [void.missing for void in table.ledger.voids] == [("Cy",)]
