"""One TCP connection, with one reader, one writer and a bounded outbox.

It takes the socket out of its trio stream, whose every call yields, so that a frame leaves as it is made.
"""

import contextlib
import socket
from collections.abc import Awaitable, Callable, Sequence

import trio

from p2pdomino.wire.limits import FRAME_BYTES, OUTBOX

_GOODBYE_SECONDS = 1
_FRAMES_A_SEND = 256

Receiver = Callable[[bytes], Awaitable[None]]


class TcpLink:
    """The socket behind one of a node's links."""

    def __init__(self, *, connected: bool = False) -> None:
        # A whole catch-up is one item, so a long record never counts as falling behind.
        self._outbox, self._waiting = trio.open_memory_channel[Sequence[bytes]](OUTBOX)
        self.scope = trio.CancelScope()
        self._connected, self._closing = connected, False
        self._socket: socket.socket | None = None
        self._unsent = 0

    def send(self, frames: Sequence[bytes]) -> None:
        if self._socket is not None and not self._unsent and len(frames) <= _FRAMES_A_SEND:
            # Nearly always the system takes it all, and the writer need not wake.
            data = b"".join(frames)
            with contextlib.suppress(OSError):
                data = data[self._socket.send(data) :]
            if not data:
                return
            frames = [data]
        try:
            self._outbox.send_nowait(frames)
            self._unsent += 1
        except trio.WouldBlock:
            self.scope.cancel()

    def close(self) -> None:
        self._closing = True
        self._outbox.close()
        self.scope.deadline = trio.current_time() + (_GOODBYE_SECONDS if self._connected else 0)

    async def serve(self, stream: trio.SocketStream, received: Receiver) -> None:
        """Run until either side hangs up. It reads on while closing: unread input causes a TCP reset."""
        self._connected = True
        with socket.socket(fileno=stream.socket.detach()) as self._socket:
            self._socket.setblocking(False)
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._write, self._socket)
                await self._read(self._socket, received)

    async def _read(self, sock: socket.socket, received: Receiver) -> None:
        while True:
            await trio.lowlevel.wait_readable(sock)
            try:
                data = sock.recv(FRAME_BYTES)
            except BlockingIOError:
                continue
            except OSError:
                break
            if not data:
                break
            if not self._closing:
                await received(data)
        # A peer that has only finished sending is still owed its answers.
        await received(b"")
        self.scope.deadline = min(self.scope.deadline, trio.current_time() + _GOODBYE_SECONDS)

    async def _write(self, sock: socket.socket) -> None:
        with contextlib.suppress(OSError):
            async for frames in self._waiting:
                for start in range(0, len(frames), _FRAMES_A_SEND):
                    data = memoryview(b"".join(frames[start : start + _FRAMES_A_SEND]))
                    while data:
                        await trio.lowlevel.wait_writable(sock)
                        with contextlib.suppress(BlockingIOError):
                            data = data[sock.send(data) :]
                self._unsent -= 1
            sock.shutdown(socket.SHUT_WR)
