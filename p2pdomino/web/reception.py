"""Everybody who has come by browser, each known by a secret token."""

from functools import partial

import trio

from p2pdomino.errors import BadInput
from p2pdomino.net.connection import Connection
from p2pdomino.net.links import Links, new_secret
from p2pdomino.net.opening import IN_PERSON
from p2pdomino.visit.pace import DRAWN
from p2pdomino.web import limits
from p2pdomino.web.gate import Allowances
from p2pdomino.web.guest import PageGuest
from p2pdomino.web.register import Register, Ticket
from p2pdomino.words import web as say

# A terminal may be showing the same seat, and only one of the two should send a forced pass.
_AFTER_THE_TERMINAL = DRAWN._replace(beat=DRAWN.beat + 0.3)


class Reception:
    def __init__(self, table: Connection, links: Links, register: Register, nursery: trio.Nursery) -> None:
        self._table, self.links, self._register, self._nursery = table, links, register, nursery
        self.guests: dict[str, PageGuest] = {}
        self.own = PageGuest("", _AFTER_THE_TERMINAL, idles=False)
        """This program's own seat."""
        self.closing = False
        self._tries = Allowances(limits.SITS_BURST, limits.SITS_PER_SECOND)

    def reopen(self) -> None:
        """Every seat is taken back at once, also that of a phone which is asleep."""
        for token, ticket in self._register.served.tickets.items():
            if not ticket.watch:
                self._begin(token, ticket).set_away(True)

    def known(self, token: str | None) -> PageGuest | None:
        ticket = self._register.served.tickets.get(token or "")
        if not (token and ticket):
            return None
        return self.guests.get(token) or self._begin(token, ticket)

    def admit(self, again: PageGuest | None, ticket: Ticket, password: str, address: str) -> PageGuest:
        """Somebody who was here before keeps their token, and so any seat that it still holds."""
        if not self._tries.spend(address):
            raise BadInput(say.TOO_MANY_TRIES)
        if sum(guest.running for guest in self.guests.values()) >= limits.GUESTS:
            raise BadInput(say.TOO_MANY_GUESTS)
        token, tickets = again.token if again else new_secret(24), self._register.served.tickets
        tickets[token] = ticket
        ended = [guest.token for guest in self.guests.values() if not guest.running and not guest.tab]
        for old in ended[: -limits.GUESTS]:
            del self.guests[old], tickets[old]
        self._register.save()
        return self._begin(token, ticket, password)

    def _begin(self, token: str, ticket: Ticket, password: str = "") -> PageGuest:
        guest = self.guests.setdefault(token, PageGuest(token))
        terms = {"watch": ticket.watch, "wait_for_seat": ticket.wait}
        carry = partial(
            IN_PERSON.carry, self._table.address, name=ticket.name, token=token, password=password
        )
        guest.begin(self._nursery, partial(carry, **terms))
        return guest
