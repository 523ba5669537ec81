"""Listening for browsers, for as long as this program is at its table."""

import contextlib
import gc
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import cast

import trio
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response
from websockets.trio.server import ServerConnection, serve

from p2pdomino.errors import BadInput, NotAdmitted, ungrouped
from p2pdomino.faces.web import WebOptions, limits, site
from p2pdomino.faces.web.doorway import Doorway
from p2pdomino.faces.web.encryption import TAG_BYTES
from p2pdomino.faces.web.guest import LOG
from p2pdomino.faces.web.listener import LimitedListener, LimitedStream
from p2pdomino.faces.web.tab import GOING_AWAY, Tab
from p2pdomino.i18n import phrase
from p2pdomino.net.browser_links import Links, new_secret
from p2pdomino.net.connection import Connection
from p2pdomino.net.listening import listen
from p2pdomino.net.pages import Entrance
from p2pdomino.node.room.room import WebLink

_CHORES_SECONDS = 5
_PARTING_SECONDS = 2


@asynccontextmanager
async def serving(table: Connection, wish: WebOptions) -> AsyncIterator[None]:
    """Leaving the table from the own link ends the body. Errors come out as they were raised."""
    try:
        site.files()
    except FileNotFoundError:
        raise BadInput(
            phrase("Phones cannot be served: a part of the page is missing. Install p2pdomino again.")
        ) from None
    kept = table.room.link or WebLink(0, new_secret(8), new_secret(16))
    listener = _listener(table.bind, wish.port, kept.port)
    port, own_secret = listener.socket.getsockname()[1], kept.own_secret if table.in_person else None
    table.links = links = Links(table.bind, port, kept.secret, own_secret)
    entrance = Entrance(table)
    entrance.serve(WebLink(port, kept.secret, kept.own_secret, links.guests))
    with ungrouped(), listener.socket, trio.CancelScope() as body:
        async with trio.open_nursery() as nursery:
            server = WebServer(table, entrance, links, body, wish)
            await nursery.start(server.run, listener)
            # All is loaded by now, and a collection that went through it would hold a tap up for 70 ms.
            gc.freeze()
            try:
                yield
            finally:
                gc.unfreeze()
                server.stopping.set()


def _listener(bind: str | None, asked: int | None, before: int | None) -> trio.SocketListener:
    """Waiting phones know only the port that it had, so that is tried first unless another is named."""
    if not asked:
        for port in (before, limits.PORT if asked is None else None):
            with contextlib.suppress(NotAdmitted):
                if port:
                    return listen(bind, port)
    try:
        return listen(bind, asked or 0)
    except NotAdmitted as refusal:
        raise NotAdmitted(
            refusal.code,
            phrase("Port {port} cannot be used for browsers. Choose another with --web-port.", port=asked),
        ) from None


async def _wait_until(holds: Callable[[], bool]) -> None:
    with trio.move_on_after(_PARTING_SECONDS):
        await trio.sleep(0.01)
        while not holds():
            await trio.sleep(0.01)


class WebServer:
    def __init__(
        self, table: Connection, entrance: Entrance, links: Links, body: trio.CancelScope, wish: WebOptions
    ) -> None:
        self._entrance, self._links, self._body, self._wish = entrance, links, body, wish
        self.stopping = trio.Event()
        self._tabs: set[Tab] = set()
        self._own_seat = table.subscribe() if links.own else None

    async def run(self, listener: trio.SocketListener, task_status: trio.TaskStatus[None]) -> None:
        # Shielded, so that pages are told also when the program is interrupted.
        with trio.CancelScope(shield=True):
            async with trio.open_nursery() as nursery:
                self._doorway = doorway = Doorway(self._entrance, self._links, nursery, self._wish)
                await nursery.start(
                    partial(
                        serve,
                        self._serve_tab,
                        listeners=[cast(trio.SocketListener, LimitedListener(listener))],
                        process_request=self._answer,
                        compression=None,
                        server_header=None,
                        open_timeout=limits.REQUEST_SECONDS,
                        ping_interval=limits.PING_SECONDS,
                        ping_timeout=limits.SILENCE_SECONDS,
                        close_timeout=1,
                        max_size=limits.MESSAGE_BYTES + TAG_BYTES,
                        logger=LOG,
                    )
                )
                for chore in (self._follow_door, self._do_chores, self._lend_own_seat):
                    nursery.start_soon(chore)
                task_status.started()
                await self.stopping.wait()
                # The pages' visits need a moment to read what this program's own has read.
                await _wait_until(lambda: not self._entrance.has_unread)
                doorway.closing = True
                for tab in self._tabs:
                    tab.end(GOING_AWAY, "The program has stopped.")
                await _wait_until(lambda: not self._tabs)
                nursery.cancel_scope.cancel()

    async def _follow_door(self) -> None:
        async for _ in self._entrance.door_changes():
            for tab in self._tabs:
                tab.show()

    async def _do_chores(self) -> None:
        while True:
            await trio.sleep(_CHORES_SECONDS)
            self._doorway.drop_idle_guests()
            before = self._links.guests
            self._links.follow_network()
            for tab in self._tabs if self._links.guests != before else ():
                tab.show()

    async def _lend_own_seat(self) -> None:
        if seat := self._own_seat:
            await self._doorway.own.attend(seat)
            if self._doorway.own.left:
                self._body.cancel()

    def _answer(self, socket: ServerConnection, request: Request) -> Response | None:
        return site.answer(request, self._links)

    async def _serve_tab(self, socket: ServerConnection) -> None:
        caller = cast(LimitedStream, socket.stream)
        role = socket.request and site.role_of(socket.request, self._links)
        assert role
        caller.admitted = True
        self._tabs.add(tab := Tab(socket, self._doorway, role, caller))
        try:
            await tab.run()
        except* ConnectionClosed:
            pass
        finally:
            self._tabs.discard(tab)
