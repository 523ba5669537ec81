"""The trio side of the full screen: from page to page, and a table's events into its page."""

from collections.abc import Callable, Sequence

import trio

from p2pdomino.client.narration.parting import parting_words
from p2pdomino.client.news import News
from p2pdomino.client.pace import DRAWN
from p2pdomino.client.runner import ClientRunner
from p2pdomino.client.state import ClientState
from p2pdomino.errors import CheckFailed, DominoError, NotAdmitted
from p2pdomino.faces.terminal.app import App
from p2pdomino.faces.terminal.entry import LineEntry
from p2pdomino.faces.terminal.pages.menus import Menus
from p2pdomino.faces.terminal.pages.page import MessagePage, Page, QuestionPage
from p2pdomino.faces.terminal.pages.replay import Replay
from p2pdomino.faces.terminal.pages.room import Room
from p2pdomino.faces.terminal.window import Window
from p2pdomino.i18n import Text, phrase
from p2pdomino.net.discovery import find_tables
from p2pdomino.net.signals import TableFactory
from p2pdomino.node.replay import Frame
from p2pdomino.screens.finder import Finder
from p2pdomino.screens.home import Home
from p2pdomino.screens.menu import Menu
from p2pdomino.wire.limits import NAME_LENGTH

_BETWEEN_LOOKS = 1.0


class TerminalApp(App):
    def __init__(self, window: Window, front: Menus | None) -> None:
        self._window = window
        self._front = front
        self._tables: dict[Finder, Menus] = {}
        """Kept, like the front page, so that a player who is turned away finds the cursor where it was."""
        self._complaint: Text = ""
        self._woken = trio.Event()
        window.on_key = self._wake

    async def _ask(self, page: Page) -> None:
        """Show a page until it is done."""
        self._window.show(page)
        while not page.done:
            await self._woken.wait()

    def _wake(self) -> None:
        self._woken.set()
        self._woken = trio.Event()

    async def _ask_again(self, page: Menus) -> None:
        page.done, page.remark, self._complaint = False, (self._complaint, "warn"), ""
        await self._ask(page)

    def _complain(self, error: DominoError) -> None:
        # Someone who backed out of the question knows that there is a password.
        asked = isinstance(error, NotAdmitted) and error.code == "password"
        self._complaint = "" if asked else error.phrase

    async def _choose(self, home: Home) -> None:
        assert self._front
        if self._wants_more:
            self._wants_more = False
            self._front.rewind()
        await self._ask_again(self._front)

    async def _find(self, finder: Finder) -> None:
        page = self._tables.setdefault(finder, Menus(finder.menu(), lambda: finder.answered))
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._look, finder)
            await self._ask_again(page)
            nursery.cancel_scope.cancel()

    async def _look(self, finder: Finder) -> None:
        while True:
            finder.found(await find_tables())
            self._window.refresh()
            await trio.sleep(_BETWEEN_LOOKS)

    async def _go_through(self, menu: Menu, answered: Callable[[], bool]) -> None:
        await self._ask(Menus(menu, answered))

    async def _ask_password(self, reason: Text) -> str | None:
        await self._ask(question := QuestionPage(reason, LineEntry(phrase("Password:"), secret=True)))
        return question.answer

    async def _ask_name(self, suggested: str) -> str | None:
        reason = phrase("What should the others call you? Enter alone takes {name}.", name=suggested)
        await self._ask(question := QuestionPage(reason, LineEntry(phrase("Name:"), longest=NAME_LENGTH)))
        return question.answer

    async def replay(self, frames: Sequence[Frame]) -> None:
        await self._ask(page := Replay(frames))
        while page.exercise:
            exercise, page.exercise, page.done = page.exercise, None, False
            await self.practise(exercise)
            if not self._window.leaving:
                await self._ask(page)

    async def _stay(self, opening: TableFactory) -> None:
        window = self._window

        def show(news: Sequence[News]) -> None:
            if any(each.kind == "bell" for each in news):
                window.ring()
            if client.scene:
                window.show(room)

        window.show(MessagePage(phrase("Going to the table…")))
        try:
            async with opening() as connection:
                client = ClientRunner(connection, ClientState(DRAWN), show)
                room = Room(client, window.translator())
                # Ctrl-C cancels only this scope, so that the table is still left in good order.
                with trio.CancelScope() as scope, window.way_out(scope.cancel):
                    await client.run()
                live = client.scene.live if client.scene else None
                self._wants_more = (
                    bool(live and (live.stage == "over" or live.practice)) and not window.leaving
                )
                farewell = client.scene.farewell if client.scene else None
                window.show(MessagePage(phrase("Leaving the table…")))
            window.parting = [*filter(None, [farewell]), *parting_words(connection, live)]
        except CheckFailed as verdict:
            with trio.CancelScope() as scope, window.way_out(scope.cancel):
                await self._ask(
                    MessagePage(verdict.phrase, phrase("✗ The audit failed: this round does not count"))
                )
            raise
