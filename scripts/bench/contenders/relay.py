"""The floor: a trio server that decodes a msgpack frame and passes it to four seats. No rules or disk."""

from collections.abc import AsyncIterator
from functools import partial
from typing import Any

import msgpack
import trio
from contender import SEATS, Watch, main


async def messages(stream: trio.SocketStream) -> AsyncIterator[Any]:
    pending = b""
    async for data in stream:
        pending += data
        while len(pending) >= 4 and len(pending) >= (end := 4 + int.from_bytes(pending[:4])):
            yield msgpack.unpackb(pending[4:end])
            pending = pending[end:]


def frame(message: object) -> bytes:
    body = msgpack.packb(message)
    return len(body).to_bytes(4) + body


async def table(task_status: trio.TaskStatus[str]) -> None:
    seats: list[trio.SocketStream] = []

    async def relay(stream: trio.SocketStream) -> None:
        seats.append(stream)
        await stream.send_all(frame({"type": "welcome", "seat": len(seats) - 1}))
        async for message in messages(stream):
            data = frame(message)
            for each in seats:
                await each.send_all(data)

    listeners = await trio.open_tcp_listeners(0, host="127.0.0.1")
    task_status.started(f"127.0.0.1:{listeners[0].socket.getsockname()[1]}")
    await trio.serve_listeners(relay, listeners)


async def seat(address: str, watch: Watch, task_status: trio.TaskStatus[None]) -> None:
    stream = await trio.open_tcp_stream("127.0.0.1", int(address.rpartition(":")[2]))
    own = turn = 0
    async for message in messages(stream):
        if message["type"] == "welcome":
            own = message["seat"]
            task_status.started()
        else:
            watch.saw()
            turn = message["id"] + 1
        if turn % SEATS == own:
            watch.offer(partial(stream.send_all, frame({"type": "move", "id": turn, "move": "6-3@L"})))


if __name__ == "__main__":
    main(table, seat)
