"""The ways into the plain mode."""

import contextlib
import signal
import sys
from collections.abc import Awaitable, Callable
from functools import partial

import trio

from p2pdomino.errors import BadInput, NotAdmitted
from p2pdomino.net.discovery import find_tables
from p2pdomino.ui import Joining, Opening
from p2pdomino.ui.finder import NONE_FOUND, Finder
from p2pdomino.ui.groups import first_of
from p2pdomino.ui.home import Home
from p2pdomino.ui.plain.console import Console, ReaderGone
from p2pdomino.ui.plain.game import PlainGame
from p2pdomino.ui.plain.menus import go_through
from p2pdomino.ui.terminal import Terminal


def start(terminal: Terminal) -> None:
    run(terminal, lambda visit: visit.start())


def sit(terminal: Terminal, opening: Opening) -> None:
    run(terminal, lambda visit: visit.sit(opening))


def join(terminal: Terminal, address: str | None, opening: Joining) -> None:
    run(terminal, lambda visit: visit.join(address, opening))


def run(terminal: Terminal, main: Callable[["PlainVisit"], Awaitable[None]]) -> None:
    async def guarded() -> None:
        async with trio.open_nursery() as nursery:
            visit = PlainVisit(Console(terminal), nursery.cancel_scope)
            await nursery.start(_leave_on_signals, visit)
            await main(visit)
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
    numbers = [signal.SIGINT, signal.SIGTERM]
    if sys.platform != "win32":
        numbers.append(signal.SIGHUP)
    with trio.open_signal_receiver(*numbers) as signals:
        task_status.started()
        async for _ in signals:
            visit.leave()


class PlainVisit:
    def __init__(self, console: Console, whole: trio.CancelScope) -> None:
        self.console = console
        self._ways_out = [whole]

    def leave(self) -> None:
        """Take the innermost way out; asked again, the one around it."""
        if self._ways_out:
            self._ways_out.pop().cancel()

    async def start(self) -> None:
        home = Home()
        home.load()
        while True:
            await go_through(self.console, home.menu(), lambda: home.answer is not None)
            answer, home.answer = home.answer, None
            try:
                if answer == "find":
                    finder = Finder(may_watch=True)
                    if not (address := await self._find(finder)):
                        continue
                    await self.join(address, partial(home.joining, finder))
                elif callable(answer):
                    await self.sit(answer)
                return
            except (NotAdmitted, BadInput) as error:
                if not self.console.terminal.typed:
                    raise
                self.console.say(str(error))

    async def _find(self, finder: Finder) -> str | None:
        finder.again = True
        while finder.again:
            self.console.say("Looking for tables on this network.")
            finder.found(await find_tables())
            await go_through(self.console, finder.menu(), lambda: finder.again or finder.address is not None)
            if finder.empty and not finder.address and not self.console.terminal.typed:
                raise NotAdmitted("no_table", NONE_FOUND)
        return finder.address

    async def join(self, address: str | None, opening: Joining) -> None:
        if address is None and not (address := await self._find(Finder(may_watch=False))):
            return None
        password = None
        while True:
            try:
                return await self.sit(partial(opening, address, password))
            except NotAdmitted as refusal:
                if refusal.code != "password" or not self.console.terminal.typed:
                    raise
                self.console.say(str(refusal))
                if not (password := await self.console.ask("Password?", secret=True)):
                    raise

    async def sit(self, opening: Opening) -> None:
        async with opening() as connection:
            # A signal cancels only this scope, so that the table is still left in good order.
            with trio.CancelScope() as scope:
                self._ways_out.append(scope)
                try:
                    await PlainGame(self.console, connection).run()
                except BaseExceptionGroup as errors:
                    if not isinstance(error := first_of(errors), ReaderGone):
                        raise error from None
