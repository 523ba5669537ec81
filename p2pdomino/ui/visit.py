"""The trio side of the full screen: from page to page, and a table's events into its page."""

import time
from functools import partial

import trio

from p2pdomino.errors import BadInput, CheckFailed, NotAdmitted
from p2pdomino.net.connection import Connection
from p2pdomino.net.discovery import find_tables
from p2pdomino.table.events import Turn
from p2pdomino.ui import Joining, Opening
from p2pdomino.ui.finder import Finder
from p2pdomino.ui.groups import first_of
from p2pdomino.ui.hints import hint
from p2pdomino.ui.home import Home
from p2pdomino.ui.pages.menus import Menus
from p2pdomino.ui.pages.page import Message, Page, PasswordQuestion
from p2pdomino.ui.pages.room import Room
from p2pdomino.ui.window import Window
from p2pdomino.ui.words import is_new_turn, record_note

_BETWEEN_LOOKS = 1.0


class Visit:
    def __init__(self, window: Window) -> None:
        self._window = window
        self._stirred = trio.Event()
        window.on_key = self._stir

    async def ask(self, page: Page) -> None:
        """Show a page until it is done."""
        self._window.show(page)
        while not page.done:
            await self._stirred.wait()

    def _stir(self) -> None:
        self._stirred.set()
        self._stirred = trio.Event()

    async def start(self, home: Home, page: Menus) -> None:
        """The start screen, to which a table that could not be reached comes back."""
        home.load()
        while True:
            await self.ask(page)
            answer, home.answer, page.done = home.answer, None, False
            try:
                if answer == "find":
                    finder = Finder(may_watch=True)
                    if not await self._find(finder, partial(home.joining, finder)):
                        continue
                elif callable(answer):
                    self._window.show(Message("Setting up the table…"))
                    await self.sit(answer)
                return
            except (NotAdmitted, BadInput) as error:
                page.remark = (str(error), "warn")

    async def join(self, address: str | None, opening: Joining) -> None:
        if address is None:
            await self._find(Finder(may_watch=False), opening)
        else:
            await self._knock(address, opening)

    async def _find(self, finder: Finder, opening: Joining) -> bool:
        """Whether the player sat down, rather than going back."""
        page = Menus(finder.menu(), lambda: finder.address is not None)
        while True:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._look, finder)
                await self.ask(page)
                nursery.cancel_scope.cancel()
            address, finder.address, page.done = finder.address, None, False
            if address is None:
                return False
            try:
                await self._knock(address, opening)
            except (NotAdmitted, BadInput) as error:
                page.remark = (str(error), "warn")
            else:
                return True

    async def _look(self, finder: Finder) -> None:
        while True:
            finder.found(await find_tables())
            self._window.refresh()
            await trio.sleep(_BETWEEN_LOOKS)

    async def _knock(self, address: str, opening: Joining) -> None:
        password = None
        while True:
            self._window.show(Message(f"Joining {address}…"))
            try:
                return await self.sit(partial(opening, address, password))
            except NotAdmitted as refusal:
                if refusal.code != "password":
                    raise
                question = PasswordQuestion(str(refusal))
                await self.ask(question)
                if question.password is None:
                    raise
                password = question.password

    async def sit(self, opening: Opening) -> None:
        try:
            async with opening() as connection:
                # Ctrl-C cancels only this scope, so that the table is still left in good order.
                with trio.CancelScope() as scope, self._window.way_out(scope.cancel):
                    await self._stay(connection)
                self._window.parting = record_note(connection.record)
                self._window.show(Message("Leaving the table…"))
        except CheckFailed as verdict:
            with trio.CancelScope() as scope, self._window.way_out(scope.cancel):
                await self.ask(Message(str(verdict), "✗ The audit failed: this round does not count"))
            raise

    async def _stay(self, connection: Connection) -> None:
        room = Room(connection, time.monotonic)
        try:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._keep_time, room)
                nursery.start_soon(self._give_hints, room)
                async for event in connection:
                    room.hear(event)
                    if isinstance(event, Turn) and is_new_turn(event.view):
                        self._window.ring()
                    if room.ready:
                        self._window.show(room)
                        self._stir()
                nursery.cancel_scope.cancel()
        except BaseExceptionGroup as errors:
            raise first_of(errors) from None

    async def _keep_time(self, room: Room) -> None:
        """Play a forced pass when its beat is over, and leave when the player chooses to."""
        while not room.done:
            due = room.tick()
            with trio.move_on_after(float("inf") if due is None else due):
                await self._stirred.wait()
            self._window.refresh()
        self._window.leave()

    async def _give_hints(self, room: Room) -> None:
        while True:
            if picker := room.hint_wanted():
                room.take_hint(picker, await hint(picker.view))
                self._window.refresh()
            else:
                await self._stirred.wait()
