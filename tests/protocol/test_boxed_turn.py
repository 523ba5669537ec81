"""A keyed client that knows no rules, and has only the document to go by."""

from nacl.public import Box
from nacl.signing import SigningKey, VerifyKey

from p2pdomino.events import MatchOver
from p2pdomino.fair.hashing import digest
from p2pdomino.rules import Rules
from p2pdomino.testing import Table
from p2pdomino.wire.frames import FrameReader, unpack
from tests.frames import frame


def test_a_keyed_client_plays_a_round_by_echoing_its_boxed_turns():
    table = Table(Rules.named("draw", rounds=1), players=2, empty_seats=1)
    key, socket, seed = SigningKey(bytes(range(32))), table.connect(), bytes(32)
    public, heads, sizes, commits = bytes(key.verify_key), [bytes(32)], set(), 0

    def send(kind, *statement, **fields):
        socket.send(frame(type=kind, proof=key.sign(digest(*statement)).signature, **fields))

    def step(name, after, data):
        send("step", "step", ctx, 1, after, heads[after + 1], name, data, step=name, after=after, data=data)

    socket.send(frame(type="hello", protocol=1, key=public, legal=True, edition=2))
    while not any(isinstance(event, MatchOver) for event in table.events(0)):
        table.advance(0.2)
        if table.turn == 0:
            table.play(0, table.view(0).legal_moves[0])
        for raw in FrameReader().feed(bytes(socket._machine.received.pop(-1, b""))):
            message = unpack(raw)
            heads += [digest("record", heads[-1], raw)] * ("n" in message)
            match message:
                case {"type": "challenge", "table": table_id, "host": host, "nonce": nonce}:
                    box = Box(key.to_curve25519_private_key(), VerifyKey(host).to_curve25519_public_key())
                    send("response", "admit", table_id, host, nonce, public)
                case {"type": "shuffle", "ctx": ctx, "n": n}:
                    step("commit", n, digest("commit", ctx, 1, seed))
                case {"type": "stepped", "step": "commit", "n": n} if (commits := commits + 1) == 3:
                    step("reveal", n, seed)
                case {"type": "turn", "id": turn, "legal": [], "box": boxed}:
                    content = box.decrypt(boxed).rstrip(b"\xff")
                    assert content[:36] == ctx + turn.to_bytes(4)
                    sizes.add(len(boxed))
                    move = content[36:].decode().split()[0]
                    send(
                        "move", "move", ctx, 1, turn, heads[turn + 1], move, "player", b"", id=turn, move=move
                    )
                case {"type": "round_over"}:
                    send("sign", "agree", 1, heads[-1], round=1)
                case {"type": "refused" | "closed"}:
                    raise AssertionError(message)
        socket.send(frame(type="ping"))
    assert sizes == {24 + 16 + 4096}
