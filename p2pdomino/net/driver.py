"""Drives a node with real sockets, a real disk and a real clock.

Invariants:
- The node does one action at a time: in `_pump`, or in a reader while the pump sleeps.
- Slow actions and slow flushes run on a worker thread.
- A batch's writes reach the disk before any of its frames or events go out.
- The driver outlives a cancellation, so that the node can always say goodbye or hand the table over.
"""

import contextlib
import itertools
import math
import secrets
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import ParamSpec

import trio

from p2pdomino import bots
from p2pdomino.errors import DominoError
from p2pdomino.net.discovery import answer_queries
from p2pdomino.net.interfaces import stays_on_loopback
from p2pdomino.net.link import TcpLink
from p2pdomino.net.listening import keep_alive
from p2pdomino.store.disk import Disk
from p2pdomino.table.effects import Close, Dial, Effect, End, Keep, Link, Send, Tell, Think, Wake, Write
from p2pdomino.table.events import Event
from p2pdomino.table.node import Node
from p2pdomino.wire.addresses import Address, Listening, ip_of

P = ParamSpec("P")

# Readers wait while this many actions do, so that a fast sender cannot fill the memory.
_BACKLOG = 64
# A disk that flushes faster than this costs less than a trip to a thread. A screen takes no chances.
_QUICK_FLUSH_SECONDS = 0.002
# After new entries the next tick comes this soon, so that their signatures are checked in the lull.
_LULL_SECONDS = 0.003
_STORED = (Write, Keep)


class Driver:
    def __init__(
        self, node: Node, disk: Disk, listening: Listening, listener: trio.SocketListener | None
    ) -> None:
        self.node, self.disk, self.listening = node, disk, listening
        # Its own, so that a program whose bots take all of trio's threads cannot starve the heartbeat.
        self._thread = trio.CapacityLimiter(1)
        self.error: DominoError | None = None
        self.settled = trio.Event()
        """Set once the node is at a table, or has ended without getting there."""
        self._told, self.events = trio.open_memory_channel[Event](math.inf)
        self._listener = listener
        self._actions: deque[Callable[[], None]] = deque()
        self._idle, self._crowded = trio.lowlevel.ParkingLot(), trio.lowlevel.ParkingLot()
        self._links: dict[Link, TcpLink] = {}
        self._connecting: set[Link] = set()
        self._unstored: list[Effect] = []
        self._lull, self._nap = math.inf, trio.CancelScope()
        self._flush_seconds = 10 * _QUICK_FLUSH_SECONDS
        """A decaying maximum, so that one slow flush keeps the next several off the loop."""
        self._answering = False

    def submit(self, action: Callable[P, None], *args: P.args, **kwargs: P.kwargs) -> None:
        if not self.node.ended:
            self._actions.append(partial(action, *args, **kwargs))
            self._idle.unpark()

    async def run(self) -> None:
        with trio.CancelScope(shield=True), contextlib.closing(self.disk), self._told:
            async with trio.open_nursery() as self._connections:
                async with trio.open_nursery() as self._chores:
                    if self._listener is not None:
                        self._chores.start_soon(self._accept, self._listener)
                    await self._pump()
                    self._chores.cancel_scope.cancel()
                for link in list(self._links):
                    self._close(link)
                self._crowded.unpark_all()
                self._told.close()
                self.settled.set()

    async def _pump(self) -> None:
        while True:
            if self._unstored:
                effects, self._unstored = self._unstored, []
                self._perform(await trio.to_thread.run_sync(self._store, effects, limiter=self._thread))
            if self.node.ended:
                return
            if not self._actions:
                with trio.move_on_at(self._next_tick()) as self._nap:
                    await self._idle.park()
                if self._unstored:
                    continue
            if self._next_tick() <= trio.current_time():
                self._lull = math.inf
                self._actions.append(self.node.tick)
            if self.node.is_slow:
                self._carry_out(await trio.to_thread.run_sync(self._act, limiter=self._thread))
            else:
                self._carry_out(self._act())

    def _next_tick(self) -> float:
        """On trio's clock."""
        return trio.current_time() + min(self._lull, self.node.next_tick) - time.monotonic()

    def _tick_soon(self) -> None:
        self._lull = min(self._lull, time.monotonic() + _LULL_SECONDS)

    def _act(self) -> list[Effect]:
        effects: list[Effect] = []
        for _ in range(len(self._actions)):
            effects += self.node.run(time.monotonic(), self._actions.popleft())
        return effects

    def _carry_out(self, effects: list[Effect]) -> None:
        """At once, unless they must wait for a disk that may be slow: those are left to the pump."""
        if self._crowded:
            self._crowded.unpark_all()
        slow_flush = self.node.manner.person or self._flush_seconds > _QUICK_FLUSH_SECONDS
        for effect in effects:
            if type(effect) is Keep or (
                type(effect) is Write and (not effect.start or (effect.flush and slow_flush))
            ):
                self._unstored = effects
                return
        self._perform(self._store(effects))

    def _store(self, effects: list[Effect]) -> list[Effect]:
        """The effects that remain once the disk has done its part."""
        to_store = [effect for effect in effects if isinstance(effect, _STORED)]
        if not to_store:
            return effects
        began = time.monotonic()
        notices = self.disk.apply(to_store)
        if all(type(effect) is Write and effect.flush for effect in to_store):
            self._flush_seconds = max(time.monotonic() - began, 0.75 * self._flush_seconds)
        return [*map(Tell, notices), *effects]

    def _perform(self, effects: list[Effect]) -> None:
        outgoing: dict[Link, list[bytes]] = {}
        closing = []
        for effect in effects:
            match effect:
                case Send(link, frames):
                    outgoing.setdefault(link, []).extend(frames)
                case Tell(event):
                    self._told.send_nowait(event)
                case Wake():
                    self._tick_soon()
                case Write() if self.node.host is None:
                    self._tick_soon()
                case Dial(link, address):
                    self._links[link] = tcp = TcpLink()
                    self._connecting.add(link)
                    self._connections.start_soon(self._dial, link, tcp, address)
                case Close(link):
                    closing.append(link)
                case Think():
                    self._chores.start_soon(self._think, effect)
                case End(error):
                    self.error = error
        for link, frames in outgoing.items():
            if link in self._links:
                self._links[link].send(frames)
        for link in closing:
            self._close(link)
        self._follow_role()

    def _close(self, link: Link) -> None:
        if tcp := self._links.pop(link, None):
            tcp.close(connected=link not in self._connecting)

    def _follow_role(self) -> None:
        if self.node.roles.admitted:
            self.settled.set()
        if self.node.host is not None and not self._answering and self.listening.port:
            self._answering = True
            self._chores.start_soon(answer_queries, self.node, self.listening.bind, self.listening.port)

    async def _think(self, think: Think) -> None:
        bot = bots.named(think.level, seed=secrets.randbits(32))
        move = await trio.to_thread.run_sync(bot, think.view, abandon_on_cancel=True)
        self.submit(self.node.thought, think.ticket, move)

    async def _accept(self, listener: trio.SocketListener) -> None:
        async with listener:
            for link in itertools.count(1):
                try:
                    stream = await listener.accept()
                except OSError:
                    # Out of descriptors: the door's limits will free some.
                    await trio.sleep(0.1)
                    continue
                self._links[link] = tcp = TcpLink()
                self._connections.start_soon(self._serve_accepted, link, tcp, stream)

    async def _serve_accepted(self, link: Link, tcp: TcpLink, stream: trio.SocketStream) -> None:
        with stream.socket, tcp.scope, contextlib.suppress(OSError):
            keep_alive(stream)
            self.submit(self.node.accepted, link, str(ip_of(stream.socket.getpeername()[0])))
            await tcp.serve(stream, partial(self._received, link))
        self._gone(link)

    async def _dial(self, link: Link, tcp: TcpLink, address: Address) -> None:
        if address.is_loopback or not stays_on_loopback(self.listening.bind):
            with tcp.scope, contextlib.suppress(OSError, UnicodeError):
                stream = await trio.open_tcp_stream(*address)
                self._connecting.discard(link)
                await tcp.serve(stream, partial(self._received, link))
        self._connecting.discard(link)
        self._gone(link)

    async def _received(self, link: Link, data: bytes) -> None:
        if not data:
            self.submit(self._hung_up, link)
            return
        if self._idle and not self.node.is_slow:
            # The pump is asleep, and waking it would take longer than the work.
            self._carry_out(self.node.run(time.monotonic(), self.node.received, link, data))
            if self._unstored or self.node.ended:
                self._idle.unpark()
            elif (due := self._next_tick()) < self._nap.deadline - _LULL_SECONDS:
                self._nap.deadline = due
            return
        self.submit(self.node.received, link, data)
        if len(self._actions) >= _BACKLOG and not self.node.ended:
            await self._crowded.park()

    def _hung_up(self, link: Link) -> None:
        self.node.closed(link)
        self.node.world.close(link)

    def _gone(self, link: Link) -> None:
        if self._links.pop(link, None):
            self.submit(self.node.closed, link)
