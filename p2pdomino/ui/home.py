"""The start screen's first menu. It imports nothing heavy, since it is drawn before all else is loaded."""

from __future__ import annotations

import time
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING, Literal

from p2pdomino.errors import NotAdmitted
from p2pdomino.ui.menu import Item, Menu

if TYPE_CHECKING:
    from collections.abc import AsyncIterator
    from pathlib import Path

    from p2pdomino.net.connection import Connection
    from p2pdomino.net.leaving import Opening
    from p2pdomino.store.records import Unfinished
    from p2pdomino.ui.finder import Finder

    Answer = Opening | Path | Literal["find", "quit"]
    """A path is a record to replay."""

_A_MOMENT = 600


class Home:
    def __init__(self) -> None:
        self.answer: Answer | None = None
        self.name: str | None = None
        self._unfinished: Unfinished | None = None
        self._others_wait = False
        """That match has other people in it and was left a moment ago, so it comes first."""
        self._last_record: Path | None = None

    def load(self) -> None:
        """Fill in what needs the disk."""
        from p2pdomino.store.files import written_at
        from p2pdomino.store.home import home, login_name
        from p2pdomino.store.records import latest_unfinished

        with suppress(OSError):
            self.name = self.name or _cleaned((home() / "name").read_text("utf-8", "replace").strip())
        self.name = self.name or _cleaned(login_name())
        self._unfinished = match = latest_unfinished()
        self._others_wait = bool(
            match and match.people > 1 and time.time() - written_at(match.path) < _A_MOMENT
        )
        with suppress(OSError):
            records = (home() / "records").glob("*.domino")
            self._last_record = max(records, key=written_at, default=None)

    def menu(self) -> Menu:
        return Menu("p2pdomino", self._items, lambda: "Dominoes, with a deal that nobody has to trust.")

    @asynccontextmanager
    async def joining(self, finder: Finder, address: str, password: str | None) -> AsyncIterator[Connection]:
        """The start screen has no flags, so someone for whom there is no seat watches."""
        from p2pdomino.net.opening import connect

        table = partial(connect, address, name=self.name, password=password, _person=True)
        async with AsyncExitStack() as stack:
            try:
                connection = await stack.enter_async_context(table(watch=finder.watch))
            except NotAdmitted as refusal:
                if finder.watch or refusal.code not in ("started", "full"):
                    raise
                connection = await stack.enter_async_context(table(watch=True))
            yield connection

    def _items(self) -> list[Item]:
        resume = [self._resume_item(self._unfinished)] if self._unfinished else []
        called = f" They will see you as {self.name}, unless you change Your name." * bool(self.name)
        return [
            *resume * self._others_wait,
            Item("Play against bots", "Pick a game and play it now.", choose=partial(self._games, False)),
            Item(
                "Host a table",
                f"Friends on your network can then join you.{called}",
                choose=partial(self._games, True),
            ),
            Item(
                "Find a table", f"Join friends who are playing.{called}", choose=partial(self._answer, "find")
            ),
            *resume * (not self._others_wait),
            *([self._replay_item(self._last_record)] if self._last_record else []),
            Item("Your name", "What the others will call you.", self.name or "", write=self._rename),
            Item("Quit", choose=partial(self._answer, "quit")),
        ]

    def _replay_item(self, record: Path) -> Item:
        note = "Look back at it move by move, with every hand face up."
        return Item("Replay the last match", note, choose=partial(self._answer, record))

    def _resume_item(self, found: Unfinished) -> Item:
        from p2pdomino.net.opening import resume
        from p2pdomino.rules import GAMES, Rules
        from p2pdomino.rules.phrases import listed

        title = Rules.named(found.game).title if found.game in GAMES else found.game
        note = f"Goes back to {found.table}, with {listed(found.names, 'and')}."
        opening = partial(resume, found.path, _person=True)
        return Item("Resume a match", note, f"{title}, round {found.number}", partial(self._answer, opening))

    def _games(self, hosting: bool) -> Menu:
        from p2pdomino.ui.setup import games_menu

        return games_menu(hosting, self.name, self._answer)

    def _rename(self, name: str) -> str:
        """The name is kept for the next time."""
        from p2pdomino.store.home import home

        if not (name := _cleaned(name)):
            return ""
        self.name = name
        try:
            home().mkdir(parents=True, exist_ok=True)
            (home() / "name").write_text(name, "utf-8")
        except OSError as error:
            return f"That is your name for now. It could not be kept for next time: {error.strerror}."
        return ""

    def _answer(self, answer: Answer) -> None:
        self.answer = answer


def _cleaned(name: str) -> str:
    from p2pdomino.wire.limits import NAME_LENGTH
    from p2pdomino.wire.text import clean

    return clean(name, NAME_LENGTH)
