"""The web server's access to a node, on behalf of the visitors whose pages it serves."""

import hmac

import trio

from p2pdomino.errors import NotAdmitted
from p2pdomino.fair.keys import password_key
from p2pdomino.net.any_table import AnyTable
from p2pdomino.net.connection import Connection
from p2pdomino.net.driver import Driver
from p2pdomino.node import inputs
from p2pdomino.node.events import AT_THE_DOOR, Dismissed, Door, Event, PageEvent
from p2pdomino.node.room.people import Visitor
from p2pdomino.node.room.presence import PresenceEvent
from p2pdomino.node.room.room import WebLink
from p2pdomino.wire.commands import Command


class Entrance:
    """Lets visitors in, reports their presence, and gives each a `PageTable`."""

    def __init__(self, table: Connection) -> None:
        self._driver, self._node = table.driver, table.node

    @property
    def door(self) -> Door:
        return self._node.roles.visitors.door

    @property
    def is_locked(self) -> bool:
        return self._node.identity.secrets.password_key is not None

    @property
    def inside(self) -> int:
        return sum(each.needs_channel for each in list(self._node.roles.visitors.by_token.values()))

    @property
    def has_unread(self) -> bool:
        return self._driver.has_unread_pages

    def visitor(self, token: str | None) -> Visitor | None:
        return self._node.context.room.visitors.get(token or "")

    def has_seat(self, token: str | None) -> bool:
        proxied = self._node.roles.visitors.by_token.get(token or "")
        return proxied is not None and proxied.key in self._node.guest.keys

    def serve(self, link: WebLink) -> None:
        self._driver.submit(inputs.Serve(link))

    def enter(self, wish: inputs.Enter) -> None:
        self._driver.submit(wish)

    def note(self, token: str, change: PresenceEvent) -> None:
        self._driver.submit(inputs.FromPage(token, change))

    async def opens(self, password: str) -> bool:
        secrets = self._node.identity.secrets
        if not password or secrets.password_key is None or secrets.salt is None:
            return secrets.password_key is None
        given = await trio.to_thread.run_sync(password_key, password, secrets.salt)
        return hmac.compare_digest(given, secrets.password_key)

    def table_of(self, token: str) -> "PageTable":
        return PageTable(self._driver, token)

    def forget(self, token: str) -> None:
        self._driver.unsubscribe(token)

    def door_changes(self) -> trio.MemoryReceiveChannel[PageEvent]:
        return self._driver.subscribe(AT_THE_DOOR)


class PageTable(AnyTable):
    """One visitor's table. Its events end when they leave or it closes. It raises if they are sent away."""

    def __init__(self, driver: Driver, token: str) -> None:
        self._driver, self._token, self._events = driver, token, driver.subscribe(token)

    async def __anext__(self) -> Event:
        try:
            # Eight phones' events come in one batch, and need not each go round the event loop.
            event = self._events.receive_nowait()
        except trio.WouldBlock:
            event = await anext(self._events)
        except trio.EndOfChannel:
            raise StopAsyncIteration from None
        if isinstance(event, Dismissed) and event.reason:
            raise NotAdmitted(event.code, event.reason)
        if isinstance(event, Dismissed | Door):
            raise StopAsyncIteration
        return event

    def submit(self, command: Command) -> None:
        self._driver.submit(inputs.FromPage(self._token, command))
