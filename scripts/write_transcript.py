"""Write the transcript that opens protocol.md, from a seeded match between a real host and a plain guest.

Usage: python scripts/write_transcript.py
"""

import json
import re
from pathlib import Path
from typing import Any

import msgpack

from p2pdomino import Rules
from p2pdomino.fair.deal import commitment
from p2pdomino.node import inputs
from p2pdomino.node.events import Turn
from p2pdomino.node.host.lobby import terms_of
from p2pdomino.node.timeouts import GRACE_SECONDS
from p2pdomino.testing.network import Network
from p2pdomino.testing.table import Socket
from p2pdomino.wire import commands

PAGE = Path(__file__).parent.parent / "protocol.md"
SEED = 45  # Any will do; this one gives a short match in which Bob draws.
WIDTH = 118
_INDENT = " " * 14


def shown(value: object) -> str:
    match value:
        case bytes():
            return f"{value[:2].hex()}…"
        case list():
            return f"[{', '.join(map(shown, value))}]"
        case dict():
            return "{" + " ".join(f"{name}={shown(each)}" for name, each in value.items()) + "}"
        case None:
            return "nil"
    return json.dumps(value)


def line(arrow: str, message: dict[str, Any]) -> str:
    fields = " ".join(f"{name}={shown(value)}" for name, value in message.items() if name != "type")
    rows = [f"{arrow} {message['type']}".ljust(len(_INDENT) - 1)]
    for field in re.split(r" (?=\w+=)", fields):
        if len(rows[-1]) + len(field) >= WIDTH:
            rows.append(_INDENT[1:])
        rows[-1] += f" {field}"
    return "\n".join(rows)


def transcript(seed: int = SEED) -> str:
    network = Network(seed)
    ann = network.machine("Ann")
    rules = Rules.named("classic", hand_size=4)
    terms = terms_of(rules, "Ann", sealed=False, turn_seconds=None, grace_seconds=GRACE_SECONDS)
    network.boot(ann, inputs.Open(terms, 2))
    bob, bobs_seed = Socket(network, ann), network.random.randbytes(32)
    lines: list[str] = []
    answers: list[dict[str, Any]] = [
        {"type": "hello", "protocol": 1, "name": "Bob", "legal": True, "edition": 3}
    ]
    commits, erred = 0, False
    while not (lines and lines[-1].startswith("< match_over")):
        if answers:
            body = msgpack.packb(answers[0])
            lines.append(line(">", answers.pop(0)))
            bob.send(len(body).to_bytes(4) + body)
        else:
            turn = next(event for event in reversed(ann.events) if isinstance(event, Turn))
            network.call(ann, commands.Play(turn.view.legal_moves[0], turn.id))
        messages = bob.receive()
        if not messages:
            raise RuntimeError(f"The match stopped after: {lines[-1]}")
        for message in messages:
            lines.append(line("<", message))
            match message:
                case {"type": "shuffle", "ctx": ctx, "n": n}:
                    data = commitment(ctx, 1, bobs_seed)
                    answers.append({"type": "step", "step": "commit", "after": n, "data": data})
                case {"type": "stepped", "step": "commit", "n": n} if (commits := commits + 1) == 3:
                    answers.append({"type": "step", "step": "reveal", "after": n, "data": bobs_seed})
                case {"type": "turn", "id": wait, "legal": legal}:
                    if legal == ["draw"] and not erred:
                        answers.append({"type": "move", "id": wait, "move": "pass"})
                        erred = True
                    answers.append({"type": "move", "id": wait, "move": legal[0]})
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    before, _, rest = PAGE.read_text(encoding="utf-8").partition("```transcript\n")
    PAGE.write_text(f"{before}```transcript\n{transcript()}{rest[rest.index('```') :]}", encoding="utf-8")
