"""The trio side of the full screen: from page to page, and a table's events into its page."""

import time
from collections.abc import Sequence

import trio

from p2pdomino.errors import CheckFailed, DominoError, NotAdmitted
from p2pdomino.net.connection import Connection
from p2pdomino.net.discovery import find_tables
from p2pdomino.net.leaving import Opening
from p2pdomino.phrases import Text
from p2pdomino.table.events import Turn
from p2pdomino.table.replay import Frame
from p2pdomino.ui.finder import Finder
from p2pdomino.ui.groups import first_of
from p2pdomino.ui.hints import hint
from p2pdomino.ui.home import Home
from p2pdomino.ui.pages.menus import Menus
from p2pdomino.ui.pages.page import Message, Page, PasswordQuestion
from p2pdomino.ui.pages.replay import Replay
from p2pdomino.ui.pages.room import Room
from p2pdomino.ui.way import Way
from p2pdomino.ui.window import Window
from p2pdomino.ui.words import is_new_turn, parting_words

_BETWEEN_LOOKS = 1.0


class ScreenVisit(Way):
    def __init__(self, window: Window, front: Menus | None) -> None:
        self._window = window
        self._front = front
        self._tables: dict[Finder, Menus] = {}
        """Kept, like the front page, so that a player who is turned away finds the cursor where it was."""
        self._complaint = ""
        self._stirred = trio.Event()
        window.on_key = self._stir

    async def _ask(self, page: Page) -> None:
        """Show a page until it is done."""
        self._window.show(page)
        while not page.done:
            await self._stirred.wait()

    def _stir(self) -> None:
        self._stirred.set()
        self._stirred = trio.Event()

    async def _ask_again(self, page: Menus) -> None:
        page.done, page.remark, self._complaint = False, (self._complaint, "warn"), ""
        await self._ask(page)

    def _complain(self, error: DominoError) -> None:
        # Someone who backed out of the question knows that there is a password.
        asked = isinstance(error, NotAdmitted) and error.code == "password"
        self._complaint = "" if asked else str(error)

    async def _choose(self, home: Home) -> None:
        assert self._front
        if self._wants_more:
            self._wants_more = False
            self._front.rewind()
        await self._ask_again(self._front)

    async def _find(self, finder: Finder) -> None:
        page = self._tables.setdefault(finder, Menus(finder.menu(), lambda: finder.address is not None))
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._look, finder)
            await self._ask_again(page)
            nursery.cancel_scope.cancel()

    async def _look(self, finder: Finder) -> None:
        while True:
            finder.found(await find_tables())
            self._window.refresh()
            await trio.sleep(_BETWEEN_LOOKS)

    async def _ask_password(self, reason: Text) -> str | None:
        question = PasswordQuestion(str(reason))
        await self._ask(question)
        return question.password

    async def replay(self, frames: Sequence[Frame]) -> None:
        await self._ask(Replay(frames))

    async def sit(self, opening: Opening) -> None:
        self._window.show(Message("Going to the table…"))
        try:
            async with opening() as connection:
                room = Room(connection, time.monotonic)
                # Ctrl-C cancels only this scope, so that the table is still left in good order.
                with trio.CancelScope() as scope, self._window.way_out(scope.cancel):
                    await self._stay(connection, room)
                self._wants_more = room.done and not self._window.leaving
                self._window.parting = parting_words(connection.record, room.scene)
                self._window.show(Message("Leaving the table…"))
        except CheckFailed as verdict:
            with trio.CancelScope() as scope, self._window.way_out(scope.cancel):
                await self._ask(Message(str(verdict), "✗ The audit failed: this round does not count"))
            raise

    async def _stay(self, connection: Connection, room: Room) -> None:
        try:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._keep_time, room, nursery.cancel_scope)
                nursery.start_soon(self._give_hints, room)
                async for event in connection:
                    room.hear(event)
                    if isinstance(event, Turn) and is_new_turn(event.view):
                        self._window.ring()
                    if room.scene:
                        self._window.show(room)
                        self._stir()
                if room.scene and room.scene.stage == "over":
                    # The final scores stay until this player has read them, whoever else has gone.
                    room.close()
                    self._window.refresh()
                else:
                    nursery.cancel_scope.cancel()
        except BaseExceptionGroup as errors:
            raise first_of(errors) from None

    async def _keep_time(self, room: Room, stay: trio.CancelScope) -> None:
        """Play a forced pass when its beat is over, and leave when the player chooses to."""
        while not room.done:
            due = room.tick()
            with trio.move_on_after(float("inf") if due is None else due):
                await self._stirred.wait()
            self._window.refresh()
        stay.cancel()

    async def _give_hints(self, room: Room) -> None:
        while True:
            if picker := room.hint_wanted():
                room.take_hint(picker, await hint(picker.view))
                self._window.refresh()
            else:
                await self._stirred.wait()
