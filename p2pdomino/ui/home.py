"""The start screen's first menu. It imports nothing heavy, since it is drawn before all else is loaded."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Literal

from p2pdomino.ui.menu import Item, Menu

if TYPE_CHECKING:
    from contextlib import AbstractAsyncContextManager

    from p2pdomino.net.connection import Connection
    from p2pdomino.store.records import Unfinished
    from p2pdomino.ui import Opening
    from p2pdomino.ui.finder import Finder


class Home:
    def __init__(self) -> None:
        self.answer: Opening | Literal["find", "quit"] | None = None
        self.name: str | None = None
        self._unfinished: Unfinished | None = None

    def load(self) -> None:
        """Fill in what needs the disk."""
        from p2pdomino.store.home import login_name
        from p2pdomino.store.records import latest_unfinished

        self._rename(self.name or login_name())
        self._unfinished = latest_unfinished()

    def menu(self) -> Menu:
        return Menu("p2pdomino", self._items, lambda: "Dominoes, with a deal that nobody has to trust.")

    def joining(
        self, finder: Finder, address: str, password: str | None
    ) -> AbstractAsyncContextManager[Connection]:
        from p2pdomino.net.opening import connect

        return connect(address, name=self.name, watch=finder.watch, password=password, person=True)

    def _items(self) -> list[Item]:
        return [
            Item("Play against bots", "Pick a game and play it now.", choose=partial(self._games, False)),
            Item(
                "Host a table",
                "Friends on your network can then join you.",
                choose=partial(self._games, True),
            ),
            Item("Find a table", "Join a friend who is hosting.", choose=partial(self._answer, "find")),
            self._resume_item(),
            Item("Your name", "What the others will call you.", self.name or "", write=self._rename),
            Item("Quit", choose=partial(self._answer, "quit")),
        ]

    def _resume_item(self) -> Item:
        found = self._unfinished
        if found is None:
            return Item("Resume a match", "There is no unfinished match to go back to.", choose=lambda: None)

        from p2pdomino.net.opening import resume
        from p2pdomino.rules import GAMES, Rules

        title = Rules.named(found.game).title if found.game in GAMES else found.game
        note = f"Opens {found.table} again, with {', '.join(found.names)}."
        opening = partial(resume, found.path, person=True)
        return Item("Resume a match", note, f"{title}, round {found.number}", partial(self._answer, opening))

    def _games(self, hosting: bool) -> Menu:
        from p2pdomino.ui.setup import games_menu

        return games_menu(hosting, self.name, self._answer)

    def _rename(self, name: str) -> None:
        from p2pdomino.wire.limits import NAME_LENGTH
        from p2pdomino.wire.text import clean

        self.name = clean(name, NAME_LENGTH) or self.name

    def _answer(self, answer: Opening | Literal["find", "quit"]) -> None:
        self.answer = answer
