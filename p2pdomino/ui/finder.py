"""The tables on this network, as a menu."""

from collections.abc import Sequence
from functools import partial

from p2pdomino.net.discovery import FoundTable
from p2pdomino.rules import GAMES, Rules
from p2pdomino.ui.menu import Item, Menu
from p2pdomino.wire.limits import NAME_LENGTH
from p2pdomino.wire.text import clean

NONE_FOUND = (
    "No table has answered. A firewall, a VPN or guest Wi-Fi can hide one. "
    "The host's screen shows an address, which you can type instead."
)


class Finder:
    def __init__(self, *, may_watch: bool) -> None:
        self.address: str | None = None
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

    def menu(self) -> Menu:
        return Menu("Find a table", self._items, self._remark)

    def _remark(self) -> str:
        if self._tables is None:
            return "Looking for tables on this network…"
        return "Tables on this network:" if self._tables else NONE_FOUND

    def _items(self) -> list[Item]:
        items = [self._item(table) for table in (self._tables or {}).values()]
        items = items or [
            Item("Keep looking", "A table is listed as soon as it answers.", choose=self._again)
        ]
        items.append(Item("Type an address", "Such as 192.168.1.20 or 192.168.1.20:28066.", write=self._join))
        if self._may_watch:
            role = "a watcher" if self.watch else "a player"
            note = "A watcher has no seat, and can join a match that has begun."
            items.append(Item("Join as", note, role, options=("a player", "a watcher"), write=self._set_role))
        return items

    def _item(self, table: FoundTable) -> Item:
        game = Rules.named(table.game).title if table.game in GAMES else clean(table.game, NAME_LENGTH)
        marks = (("playing", table.playing), ("password", table.locked), ("sealed", table.sealed))
        facts = [game, f"{table.taken} of {table.seats} seats", *(mark for mark, holds in marks if holds)]
        note = f"Joins the table at {table.address}."
        if table.playing:
            note += " Its match has begun: you can watch, or take back a seat that was yours."
        name = clean(table.name, 2 * NAME_LENGTH)
        return Item(name, note, ", ".join(facts), choose=partial(self._join, table.address))

    def _again(self) -> None:
        self.again = True

    def _join(self, address: str) -> None:
        self.address = address or None

    def _set_role(self, role: str) -> None:
        self.watch = role == "a watcher"
