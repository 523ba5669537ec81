"""One TCP connection, with one reader, one writer and a bounded outbox."""

import contextlib
import os
import sys
from collections.abc import Awaitable, Callable, Sequence

import trio

from p2pdomino.wire.limits import OUTBOX

_GOODBYE_SECONDS = 1
_FRAMES_A_SEND = 256


class TcpLink:
    def __init__(self, *, connected: bool = False) -> None:
        # A whole catch-up is one item, so a long record never counts as falling behind.
        self._outbox, self._waiting = trio.open_memory_channel[Sequence[bytes]](OUTBOX)
        self.scope = trio.CancelScope()
        self._connected, self._closing = connected, False
        self._descriptor: int | None = None
        self._unsent = 0

    def send(self, frames: Sequence[bytes]) -> None:
        if self._descriptor is not None and not self._unsent and len(frames) <= _FRAMES_A_SEND:
            # Nearly always the system takes it all, and the writer need not wake.
            data = b"".join(frames)
            with contextlib.suppress(OSError):
                data = data[os.write(self._descriptor, data) :]
            if not data:
                return
            frames = [data]
        try:
            self._outbox.send_nowait(frames)
            self._unsent += 1
        except trio.WouldBlock:
            self._descriptor = None
            self.scope.cancel()

    def close(self) -> None:
        self._closing = True
        self._outbox.close()
        self.scope.deadline = trio.current_time() + (_GOODBYE_SECONDS if self._connected else 0)

    async def serve(self, stream: trio.SocketStream, received: Callable[[bytes], Awaitable[None]]) -> None:
        """Until either side hangs up. It reads on while closing: unread input would reset its last words."""
        self._connected = True
        async with stream:
            # On Windows a socket is not a file.
            self._descriptor = None if sys.platform == "win32" else stream.socket.fileno()
            try:
                async with trio.open_nursery() as nursery:
                    nursery.start_soon(self._write, stream)
                    await self._read(stream, received)
            finally:
                self._descriptor = None

    async def _read(self, stream: trio.SocketStream, received: Callable[[bytes], Awaitable[None]]) -> None:
        with contextlib.suppress(trio.BrokenResourceError):
            async for data in stream:
                if not self._closing:
                    await received(bytes(data))
        # A peer that has only finished sending is still owed its answers.
        await received(b"")
        self.scope.deadline = min(self.scope.deadline, trio.current_time() + _GOODBYE_SECONDS)

    async def _write(self, stream: trio.SocketStream) -> None:
        with contextlib.suppress(trio.BrokenResourceError):
            async for frames in self._waiting:
                for start in range(0, len(frames), _FRAMES_A_SEND):
                    await stream.send_all(b"".join(frames[start : start + _FRAMES_A_SEND]))
                self._unsent -= 1
            await stream.send_eof()
