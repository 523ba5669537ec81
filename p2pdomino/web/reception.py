"""Everybody who has come by browser, each known by a secret token."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

import trio

from p2pdomino.errors import BadInput, NotAdmitted
from p2pdomino.net.browser_links import Links, new_secret
from p2pdomino.net.connection import Connection
from p2pdomino.net.opening import IN_PERSON
from p2pdomino.table.refusal import WORTH_RETRYING
from p2pdomino.visit.intents import LeaveTable
from p2pdomino.web import WebWish, limits
from p2pdomino.web.gate import Allowances
from p2pdomino.web.guest import TAPPED, PageGuest
from p2pdomino.web.register import Register, Ticket
from p2pdomino.words import web as say

# A terminal may be showing the same seat, and only one of the two should send a forced pass.
_AFTER_THE_TERMINAL = TAPPED._replace(beat=TAPPED.beat + 0.3)
_RETRY_SECONDS = 1


class Reception:
    def __init__(
        self, table: Connection, links: Links, register: Register, nursery: trio.Nursery, wish: WebWish
    ) -> None:
        self._table, self.links, self._register, self._nursery = table, links, register, nursery
        self.guests: dict[str, PageGuest] = {}
        self.own = PageGuest("", _AFTER_THE_TERMINAL, idles=False)
        """This program's own seat."""
        self.own.lesson, self.own.is_new = wish.lesson, wish.offers_lesson
        self.closing = False
        self._tries = Allowances(limits.SITS_BURST, limits.SITS_PER_SECOND)

    def reopen(self) -> None:
        """Every seat is taken back at once, also that of a phone which is asleep."""
        for token, ticket in self._register.served.tickets.items():
            if not ticket.watch:
                self._begin(token, ticket).set_away(True)

    def known(self, token: str | None, *, shared: bool) -> PageGuest | None:
        ticket = self._register.served.tickets.get(token or "")
        if not (token and ticket) or ticket.shared != shared:
            return None
        return self.guests.get(token) or self._begin(token, ticket)

    def drop_absent_watchers(self) -> None:
        """Their tickets stay, so each is back as soon as its page is."""
        for token, guest in list(self.guests.items()):
            live = guest.scene.live if guest.scene else None
            absent = not guest.tab and trio.current_time() - guest.last_seen >= limits.WATCHER_SECONDS
            if absent and live and live.seat is None and not live.waits:
                self.guests.pop(token).act(LeaveTable())

    def admit(self, again: PageGuest | None, ticket: Ticket, password: str, address: str) -> PageGuest:
        """Somebody who was here before keeps their token, and so any seat that it still holds."""
        if not self._tries.spend(address):
            raise BadInput(say.TOO_MANY_TRIES)
        if sum(guest.running for guest in self.guests.values()) >= limits.GUESTS:
            raise BadInput(say.TOO_MANY_GUESTS)
        token, tickets = again.token if again else new_secret(24), self._register.served.tickets
        tickets[token] = ticket
        here = {guest.token for guest in self.guests.values() if guest.running or guest.tab} | {token}
        for old in [each for each in tickets if each not in here][: -limits.GUESTS]:
            del tickets[old]
            self.guests.pop(old, None)
        self._register.save()
        return self._begin(token, ticket, password)

    def _begin(self, token: str, ticket: Ticket, password: str = "") -> PageGuest:
        guest = self.guests.setdefault(token, PageGuest(token))
        guest.begin(self._nursery, partial(self._carried, token, ticket, password))
        return guest

    @asynccontextmanager
    async def _carried(self, token: str, ticket: Ticket, password: str) -> AsyncIterator[Connection]:
        """This program's own node may be between two hosts, so the guest waits with it."""
        carry = partial(IN_PERSON.carry, name=ticket.name, token=token, password=password)
        async with AsyncExitStack() as stack:
            while True:
                try:
                    opening = carry(self._table.address, watch=ticket.watch, wait_for_seat=ticket.wait)
                    connection = await stack.enter_async_context(opening)
                    break
                except NotAdmitted as refusal:
                    if refusal.code not in ("no_host", *WORTH_RETRYING):
                        raise
                await trio.sleep(_RETRY_SECONDS)
            yield connection
