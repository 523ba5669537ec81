"""Our host with guests that sign but check nothing, so that a move shows the host's work and little else.

The host does all that it does for real guests, and boxes each turn's legal moves besides.
"""

import os
from functools import partial

import trio
from contender import Watch, main
from ours import table
from relay import frame

from p2pdomino.fair.deal import commitment
from p2pdomino.fair.hashing import digest
from p2pdomino.fair.keys import Key
from p2pdomino.node.record import statements
from p2pdomino.wire.frames import FrameReader, unpack


async def seat(address: str, watch: Watch, task_status: trio.TaskStatus[None]) -> None:
    stream = await trio.open_tcp_stream("127.0.0.1", int(address.rpartition(":")[2]))
    sending, key, reader = trio.Lock(), Key(os.urandom(32)), FrameReader()
    heads, own, host, ctx, seed, uncommitted, rounds = [bytes(32)], 0, b"", b"", b"", 0, 0

    async def send(**message: object) -> None:
        async with sending:
            await stream.send_all(frame(message))

    async def step(name: str, after: int, data: bytes) -> None:
        proof = key.sign(statements.step(ctx, own, after, heads[after + 1], name, data))
        await send(type="step", step=name, after=after, data=data, proof=proof)

    async def move(turn: int, text: str) -> None:
        proof = key.sign(statements.move(ctx, own, turn, heads[turn + 1], text, "player", b""))
        await send(type="move", id=turn, move=text, proof=proof)

    async def beat() -> None:
        while True:
            await trio.sleep(1)
            await send(type="ping")

    await send(type="hello", protocol=1, legal=True, key=key.public, edition=2)
    async with trio.open_nursery() as nursery:
        async for data in stream:
            for raw in reader.feed(bytes(data)):
                message = unpack(raw)
                if "n" in message:
                    heads.append(digest("record", heads[-1], raw))
                match message:
                    case {"type": "moved"}:
                        watch.saw()
                    case {"type": "turn", "id": turn, "box": box}:
                        legal = (key.unbox(host, box) or b"")[36:].rstrip(b"\xff").decode()
                        watch.offer(partial(move, turn, legal.split()[0]))
                    case {"type": "challenge", "table": table_id, "host": host, "nonce": nonce}:
                        proof = key.sign(statements.admission(table_id, host, nonce, key.public))
                        await send(type="response", proof=proof)
                    case {"type": "welcome", "seat": own}:
                        nursery.start_soon(beat)
                        task_status.started()
                    case {"type": "shuffle", "ctx": ctx, "parties": parties, "n": n}:
                        seed, uncommitted = os.urandom(32), len(parties)
                        await step("commit", n, commitment(ctx, own, seed))
                    case {"type": "stepped", "step": "commit", "n": n}:
                        uncommitted -= 1
                        if not uncommitted:
                            await step("reveal", n, seed)
                    case {"type": "round_over"}:
                        rounds += 1
                        await send(
                            type="sign", round=rounds, proof=key.sign(statements.agreement(own, heads[-1]))
                        )


if __name__ == "__main__":
    main(table, seat)
