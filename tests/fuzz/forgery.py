"""Signing a hostile entry or message with the right key, so that only its meaning can be objected to."""

from p2pdomino.node.record import statements
from tests.fuzz.mutations import framed


def signed_entry(fields, number, head, key):
    body = {name: value for name, value in fields.items() if name not in ("n", "sig")}
    unsigned = framed(body | {"n": number, "sig": bytes(64)})[:-64]
    return unsigned + key.sign(statements.entry(head, unsigned))


def with_proof(fields, ledger, seat, key):
    """A step or a move as this seat would have signed it, whether a message or an entry."""
    log = ledger and ledger.round
    match fields:
        case {"step": str(step), "after": int(after), "data": bytes(data)} if log and 0 <= after < len(
            ledger.chain
        ):
            statement = log.step_statement(seat, after, step, data)
        case {"move": str(move)} if log and isinstance(unlock := fields.get("unlock", b""), bytes):
            by = "clock" if fields.get("clock") or fields.get("by") == "clock" else "player"
            statement = log.move_statement(seat, move, by, unlock)
        case {"text": str(text)} if ledger:
            statement = statements.chat(ledger.match_entry.id, seat, text)
        case _:
            return fields
    return fields | {"proof": key.sign(statement)}
