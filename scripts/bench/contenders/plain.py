"""Our host with guests that have no key and check nothing, to show the host's own share of a move."""

import os
from functools import partial

import trio
from contender import Watch, main
from ours import table
from relay import frame, messages

from p2pdomino.fair.deal import commitment


async def seat(address: str, watch: Watch, task_status: trio.TaskStatus[None]) -> None:
    stream = await trio.open_tcp_stream("127.0.0.1", int(address.rpartition(":")[2]))
    sending = trio.Lock()

    async def send(**message: object) -> None:
        async with sending:
            await stream.send_all(frame(message))

    await send(type="hello", protocol=1, legal=True)
    own, seed, uncommitted = 0, b"", 0
    async for message in messages(stream):
        match message:
            case {"type": "moved"}:
                watch.saw()
            case {"type": "turn", "id": turn, "legal": legal}:
                watch.offer(partial(send, type="move", id=turn, move=legal[0]))
            case {"type": "welcome", "seat": own}:
                task_status.started()
            case {"type": "shuffle", "ctx": ctx, "parties": parties, "n": n}:
                seed, uncommitted = os.urandom(32), len(parties)
                await send(type="step", step="commit", after=n, data=commitment(ctx, own, seed))
            case {"type": "stepped", "step": "commit", "n": n}:
                uncommitted -= 1
                if not uncommitted:
                    await send(type="step", step="reveal", after=n, data=seed)


if __name__ == "__main__":
    main(table, seat)
