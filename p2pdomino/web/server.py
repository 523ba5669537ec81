"""Listening for browsers, for as long as this program is at its table."""

import contextlib
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import Literal, cast

import trio
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response
from websockets.trio.server import ServerConnection, serve

from p2pdomino.errors import DominoError, NotAdmitted, ungrouped
from p2pdomino.net.browser_links import Links
from p2pdomino.net.connection import Connection
from p2pdomino.net.listening import listen
from p2pdomino.table import events
from p2pdomino.web import WebWish, limits, site
from p2pdomino.web.gate import Caller, Gate
from p2pdomino.web.guest import LOG
from p2pdomino.web.reception import Reception
from p2pdomino.web.register import Register
from p2pdomino.web.tab import GOING_AWAY, Tab
from p2pdomino.words import web as say

_CHORES_SECONDS = 5
_PARTING_SECONDS = 2


@asynccontextmanager
async def serving(table: Connection, register: Register, wish: WebWish) -> AsyncIterator[None]:
    """Leaving the table from the own link ends the body. Errors come out as they were raised."""
    served, listener = register.served, _listener(table._bind, wish.port, register.served.port)
    served.port = listener.socket.getsockname()[1]
    own_secret = served.own_secret if table._in_person else None
    table._links = links = Links(table._bind, served.port, served.secret, own_secret)
    register.save()
    with ungrouped(), listener.socket, trio.CancelScope() as body:
        async with trio.open_nursery() as nursery:
            server = WebServer(table, links, register, body, wish)
            await nursery.start(server.run, listener)
            try:
                yield
            finally:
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
        raise NotAdmitted(refusal.code, say.PORT_BUSY(port=asked)) from None


async def _wait_until(holds: Callable[[], bool]) -> None:
    with trio.move_on_after(_PARTING_SECONDS):
        await trio.sleep(0.01)
        while not holds():
            await trio.sleep(0.01)


class WebServer:
    def __init__(
        self, table: Connection, links: Links, register: Register, body: trio.CancelScope, wish: WebWish
    ) -> None:
        self._table, self._links, self._register, self._body = table, links, register, body
        self._wish = wish
        self.stopping = trio.Event()
        self._tabs: set[Tab] = set()
        self._match: Literal["none", "unfinished", "adjourned", "finished"]
        self._match = "unfinished" if register.was_kept else "none"
        self._heard, self._own_seat = table._twin(), table._twin() if links.own else None

    async def run(self, listener: trio.SocketListener, task_status: trio.TaskStatus[None]) -> None:
        # Shielded, so that pages are told also when the program is interrupted.
        with trio.CancelScope(shield=True):
            async with trio.open_nursery() as nursery:
                self._reception = reception = Reception(
                    self._table, self._links, self._register, nursery, self._wish
                )
                await nursery.start(
                    partial(
                        serve,
                        self._serve_tab,
                        listeners=[cast(trio.SocketListener, Gate(listener))],
                        process_request=self._answer,
                        compression=None,
                        server_header=None,
                        open_timeout=limits.REQUEST_SECONDS,
                        ping_interval=limits.PING_SECONDS,
                        ping_timeout=limits.SILENCE_SECONDS,
                        close_timeout=1,
                        max_size=limits.MESSAGE_BYTES,
                        logger=LOG,
                    )
                )
                reception.reopen()
                for chore in (self._follow_match, self._do_chores, self._lend_own_seat):
                    nursery.start_soon(chore)
                task_status.started()
                await self.stopping.wait()
                await _wait_until(self._guests_have_heard)
                reception.closing = True
                for tab in self._tabs:
                    tab.end(GOING_AWAY, "The program has stopped.")
                await _wait_until(lambda: not self._tabs)
                self._part()
                nursery.cancel_scope.cancel()

    def _guests_have_heard(self) -> bool:
        """This program's seat can hear of the end before the phones' nodes have."""
        stages = {guest.scene.live.stage for guest in self._reception.guests.values() if guest.scene}
        return {"adjourned": not stages, "finished": stages <= {"over"}}.get(self._match, True)

    def _part(self) -> None:
        """Seats in an unfinished match are left without a word, so that they can be taken back."""
        if self._match in ("none", "finished"):
            self._register.delete()
            for guest in self._reception.guests.values():
                guest.say_goodbye()

    async def _follow_match(self) -> None:
        with contextlib.suppress(DominoError):
            async for event in self._heard:
                match event:
                    case events.Started():
                        self._match = "unfinished"
                    case events.Notice("adjourned"):
                        self._match = "adjourned"
                    case events.MatchOver():
                        self._match = "finished"

    async def _do_chores(self) -> None:
        while True:
            await trio.sleep(_CHORES_SECONDS)
            self._reception.drop_absent_watchers()
            self._links.follow_network()
            for tab in self._tabs:
                tab.show()

    async def _lend_own_seat(self) -> None:
        if seat := self._own_seat:
            await self._reception.own.attend(lambda: contextlib.nullcontext(seat))
            if self._reception.own.left:
                self._body.cancel()

    def _answer(self, socket: ServerConnection, request: Request) -> Response | None:
        return site.answer(request, self._links, here=cast(Caller, socket.stream).is_here)

    async def _serve_tab(self, socket: ServerConnection) -> None:
        caller = cast(Caller, socket.stream)
        role = socket.request and site.role_of(socket.request, self._links, here=caller.is_here)
        assert role
        caller.admitted = True
        self._tabs.add(tab := Tab(socket, self._reception, role, caller.address))
        try:
            await tab.run()
        except* ConnectionClosed:
            pass
        finally:
            self._tabs.discard(tab)
