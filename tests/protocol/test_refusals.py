"""A host hangs up after the refusals that protocol.md says it does, and after no others."""

import msgpack
import pytest

from p2pdomino.testing import Table
from tests.protocol import page

HELLO = {"type": "hello", "protocol": 1}
WATCH = HELLO | {"watch": True}
CHAT = {"type": "chat", "text": "hi"}
OPEN = {"players": 3, "empty_seats": 2}
LAST_SEAT = {"empty_seats": 1}


def refusal(table, messages):
    """The first refusal's code, and whether the host hung up."""
    socket = table.connect()
    for message in messages:
        body = msgpack.packb(message)
        socket.send(len(body).to_bytes(4) + body)
    return next(each["code"] for each in socket.receive() if each["type"] == "refused"), socket.closed


@pytest.mark.parametrize(
    ("code", "table", "messages"),
    [
        ("protocol", OPEN, [{"type": "greeting", "protocol": 2}]),
        ("hello_first", OPEN, [CHAT]),
        ("password", OPEN | {"password": "secret"}, [HELLO]),
        ("bad_proof", OPEN, [HELLO | {"key": bytes(32)}]),
        ("key_needed", OPEN | {"sealed": True}, [HELLO]),
        ("started", {}, [HELLO]),
        ("malformed", OPEN, [HELLO, {"type": "chat", "text": b"bytes"}]),
        ("malformed", OPEN, [HELLO | {"nine deep": [[[[[[[[]]]]]]]]}]),
        ("too_fast", OPEN, [HELLO, *[{"type": "ping"}] * 201]),
    ],
)
def test_the_host_hangs_up(code, table, messages):
    assert code in page.first_column("Refused, and the host hangs up")
    assert refusal(Table(**table), messages) == (code, True)


@pytest.mark.parametrize(
    ("code", "table", "messages"),
    [
        ("stale", LAST_SEAT, [HELLO, {"type": "move", "id": 0, "move": "draw"}]),
        ("bad_step", LAST_SEAT, [HELLO, {"type": "step", "step": "commit", "after": 1, "data": b"short"}]),
        ("watching", {}, [WATCH, {"type": "move", "id": 0, "move": "draw"}]),
        ("chat_length", OPEN, [HELLO, CHAT | {"text": "x" * 501}]),
        ("chat_rate", OPEN, [HELLO, *[CHAT] * 31]),
        ("no_match", OPEN, [HELLO, {"type": "stand_in", "seat": 0}]),
        ("not_hosting", OPEN, [HELLO, {"type": "start"}]),
        ("not_hosting", LAST_SEAT, [HELLO, {"type": "stand_in", "seat": 0}]),
        ("not_stranded", LAST_SEAT, [HELLO, {"type": "carry_on"}]),
        ("no_seat", OPEN, [HELLO, {"type": "want_seat"}]),
        ("unknown", OPEN, [HELLO | {"eight deep": [[[[[[[]]]]]]]}, {"type": "from a later release"}]),
    ],
)
def test_the_guest_stays(code, table, messages):
    assert code in page.first_column("Refused, and the guest stays")
    assert refusal(Table(**table), messages) == (code, False)
