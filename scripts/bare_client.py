"""A whole p2pdomino player from a socket, msgpack and SHA-256: python bare_client.py HOST:PORT [NAME]

It takes part in every shuffle, plays the first legal move that it is offered, and does not audit.
"""

import hashlib
import os
import socket
import sys
from collections.abc import Iterator
from typing import Any

import msgpack


def digest(label: str, *parts: bytes | int) -> bytes:
    fields = [b"p2pdomino/1/" + label.encode()]
    fields += [part.to_bytes(8, "big") if isinstance(part, int) else part for part in parts]
    return hashlib.sha256(b"".join(len(field).to_bytes(4, "big") + field for field in fields)).digest()


def send(connection: socket.socket, **message: object) -> None:
    body = msgpack.packb(message)
    connection.sendall(len(body).to_bytes(4, "big") + body)


def messages(connection: socket.socket) -> Iterator[dict[str, Any]]:
    stream = connection.makefile("rb")
    while len(header := stream.read(4)) == 4:
        yield msgpack.unpackb(stream.read(min(int.from_bytes(header, "big"), 65536)))


def play(connection: socket.socket, name: str) -> int:
    send(connection, type="hello", protocol=1, name=name, legal=True, edition=3)
    seat, seed, commitment, uncommitted = None, b"", b"", set[int]()
    for message in messages(connection):
        match message:
            case {"type": "welcome" | "lobby"}:
                seat = message["seat"]
            case {"type": "shuffle", "ctx": ctx, "parties": parties} if seat in parties:
                seed, uncommitted = os.urandom(32), set(parties)
                commitment = digest("commit", ctx, seat, seed)
                send(connection, type="step", step="commit", after=message["n"], data=commitment)
            case {"type": "stepped", "step": "commit", "who": who} if who in uncommitted:
                if who == seat and message["data"] != commitment:
                    print("The host changed our commitment.", file=sys.stderr)
                    return 1
                uncommitted.remove(who)
                # Only once everybody is bound to a seed may ours be known.
                if not uncommitted:
                    send(connection, type="step", step="reveal", after=message["n"], data=seed)
            case {"type": "turn", "id": turn, "legal": legal}:
                send(connection, type="move", id=turn, move=legal[0])
            case {"type": "round_over", "scores": scores}:
                print("Round over. Scores:", scores)
            case {"type": "match_over", "winners": winners, "totals": totals}:
                print("Match over. Winners:", winners, "Totals:", totals)
                return 0
            case {"type": "refused" | "closed", "message": reason}:
                print(ascii(reason), file=sys.stderr)
    return 3 if seat is None else 4


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    host, _, port = sys.argv[1].rpartition(":")
    with socket.create_connection((host.strip("[]"), int(port))) as connection:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        sys.exit(play(connection, sys.argv[2] if len(sys.argv) > 2 else "Bare"))
