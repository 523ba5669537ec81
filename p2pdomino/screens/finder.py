"""The tables on this network, as a menu."""

from collections.abc import Sequence
from functools import partial

from p2pdomino.client.narration.marks import table_name
from p2pdomino.client.narration.matches import game_title
from p2pdomino.i18n import Phrase, Text, joined, phrase, sentences
from p2pdomino.net.discovery import FoundTable
from p2pdomino.net.interfaces import unanswered
from p2pdomino.net.signals import ConnectionFactory
from p2pdomino.screens.matches import resume_item
from p2pdomino.screens.menu import Item, Menu
from p2pdomino.store.unfinished import Unfinished
from p2pdomino.wire.limits import NAME_LENGTH
from p2pdomino.wire.text import clean

NONE_FOUND = unanswered(
    phrase(
        "No table has answered. A firewall, a VPN or guest Wi-Fi can hide one. "
        "The host's screen shows an address, which you can type instead."
    )
)
LOOKING = phrase("Looking for tables on this network…")
_ROLES = {"player": phrase("a player"), "watcher": phrase("a watcher")}


class Finder:
    def __init__(self, *, may_watch: bool) -> None:
        self.address: str | None = None
        self.unfinished: Unfinished | None = None
        """Offered when no table answers, as none does for a match that was stopped for the night."""
        self.resuming: ConnectionFactory | None = None
        self.watch = False
        self.again = False
        """The player asked to look again."""
        self._may_watch = may_watch
        self._tables: dict[str, FoundTable] | None = None

    def found(self, tables: Sequence[FoundTable]) -> None:
        """Tables that are already listed keep their order, so that none moves from under the cursor."""
        self.again = False
        fresh = {table.address: table for table in tables}
        self._tables = {
            address: fresh[address] for address in (*(self._tables or ()), *fresh) if address in fresh
        }

    @property
    def empty(self) -> bool:
        return not self._tables

    @property
    def answered(self) -> bool:
        return bool(self.address or self.resuming)

    def menu(self) -> Menu:
        return Menu(phrase("Find a table"), self._items, self._remark)

    def _remark(self) -> Phrase:
        if self._tables is None:
            return LOOKING
        return phrase("Tables on this network:") if self._tables else NONE_FOUND

    def _items(self) -> list[Item]:
        items = [self._item(table) for table in (self._tables or {}).values()]
        if not items:
            if self.unfinished and self._tables is not None:
                items.append(resume_item(self.unfinished, self._resume))
            note = phrase("A table is listed as soon as it answers.")
            items.append(Item(phrase("Keep looking"), note, choose=self._again))
        note = phrase("Such as 192.168.1.20 or 192.168.1.20:28066.")
        items.append(Item(phrase("Type an address"), note, write=self._join))
        if self._may_watch:
            role = "watcher" if self.watch else "player"
            note = phrase("A watcher has no seat, and can join a match that has begun.")
            items.append(Item(phrase("Join as"), note, role, options=_ROLES, write=self._set_role))
        return items

    def _item(self, table: FoundTable) -> Item:
        facts: list[Text] = [
            game_title(clean(table.game, NAME_LENGTH)),
            phrase("{taken} of {seats} seats", taken=table.taken, seats=table.seats),
            *[phrase("playing", context="table")] * table.playing,
            *[phrase("password", context="table")] * table.locked,
            *[phrase("sealed", context="deal")] * table.sealed,
        ]
        begun = phrase("Its match has begun: you can watch and wait for a seat, or take back yours.")
        joins = phrase("Joins the table at {address}.", address=table.address)
        note = sentences(joins, begun if table.playing else None)
        name = table_name(clean(table.name, 2 * NAME_LENGTH))
        return Item(name, note, joined(facts), choose=partial(self._join, table.address))

    def _resume(self, opening: ConnectionFactory) -> None:
        self.resuming = opening

    def _again(self) -> None:
        self.again = True

    def _join(self, address: str) -> None:
        self.address = address or None

    def _set_role(self, role: str) -> None:
        self.watch = role == "watcher"
