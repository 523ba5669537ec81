"""The way into the plain mode, and from its menus to a table."""

import contextlib
import signal
import sys
from collections.abc import Sequence

import trio

from p2pdomino.errors import DominoError, NotAdmitted
from p2pdomino.net.discovery import find_tables
from p2pdomino.net.leaving import GOODBYES, Opening
from p2pdomino.table.replay import Frame
from p2pdomino.ui import Course
from p2pdomino.ui.finder import NONE_FOUND, Finder
from p2pdomino.ui.groups import first_of
from p2pdomino.ui.home import Home
from p2pdomino.ui.plain.console import Console, ReaderGone
from p2pdomino.ui.plain.game import PlainGame
from p2pdomino.ui.plain.menus import go_through
from p2pdomino.ui.plain.replay import step_through
from p2pdomino.ui.terminal import Terminal
from p2pdomino.ui.way import Way
from p2pdomino.ui.words import parting_words


def run(terminal: Terminal, course: Course) -> None:
    async def guarded() -> None:
        async with trio.open_nursery() as nursery:
            visit = PlainVisit(Console(terminal), nursery.cancel_scope)
            await nursery.start(_leave_on_signals, visit)
            await course(visit)
            nursery.cancel_scope.cancel()

    if sys.platform != "win32":
        # A table run in the background then finds its input ended, and is not stopped for reading it.
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)
    with contextlib.suppress(ReaderGone):
        try:
            trio.run(guarded)
        except BaseExceptionGroup as errors:
            raise first_of(errors) from None


async def _leave_on_signals(visit: "PlainVisit", task_status: trio.TaskStatus[None]) -> None:
    with trio.open_signal_receiver(*GOODBYES) as signals:
        task_status.started()
        async for _ in signals:
            visit.leave()


class PlainVisit(Way):
    def __init__(self, console: Console, whole: trio.CancelScope) -> None:
        self._console = console
        self._ways_out = [whole]

    def leave(self) -> None:
        """Take the innermost way out; asked again, the one around it."""
        if self._ways_out:
            self._ways_out.pop().cancel()

    def _complain(self, error: DominoError) -> None:
        """A pipe cannot choose again, so it gets the exit code."""
        if not self._console.terminal.typed:
            raise error
        self._console.say(str(error))

    async def _choose(self, home: Home) -> None:
        await go_through(self._console, home.menu(), lambda: home.answer is not None)

    async def _find(self, finder: Finder) -> None:
        finder.again = True
        while finder.again:
            self._console.say("Looking for tables on this network.")
            finder.found(await find_tables())
            await go_through(self._console, finder.menu(), lambda: finder.again or finder.address is not None)
            if finder.empty and not finder.address and not self._console.terminal.typed:
                raise NotAdmitted("no_host", NONE_FOUND)

    async def _ask_password(self, reason: str) -> str | None:
        if not self._console.terminal.typed:
            return None
        self._console.say(reason)
        return await self._console.ask("Password?", secret=True)

    async def replay(self, frames: Sequence[Frame]) -> None:
        await step_through(self._console, frames)

    async def sit(self, opening: Opening) -> None:
        async with opening() as connection:
            game = PlainGame(self._console, connection)
            # A signal cancels only this scope, so that the table is still left in good order.
            with trio.CancelScope() as scope:
                self._ways_out.append(scope)
                try:
                    await game.run()
                except BaseExceptionGroup as errors:
                    if not isinstance(error := first_of(errors), ReaderGone):
                        raise error from None
            with contextlib.suppress(ReaderGone):
                self._console.say(*parting_words(connection.record, game.scene))
