"""The way into the plain mode, and from its menus to a table."""

import signal
import sys
from collections.abc import Callable, Sequence

import trio

from p2pdomino.client.narration.parting import parting_words
from p2pdomino.errors import DominoError, NotAdmitted
from p2pdomino.faces.plain.console import Console
from p2pdomino.faces.plain.game import PlainGame
from p2pdomino.faces.plain.menus import go_through
from p2pdomino.faces.plain.replay import step_through
from p2pdomino.faces.streams import Streams, unblocked
from p2pdomino.faces.terminal import Flow
from p2pdomino.faces.terminal.app import App
from p2pdomino.faces.tty import Terminal
from p2pdomino.i18n import Text, phrase
from p2pdomino.i18n.translator import Translator
from p2pdomino.net.discovery import find_tables
from p2pdomino.net.signals import GOODBYES, TableFactory
from p2pdomino.node.replay import Frame
from p2pdomino.screens.finder import NONE_FOUND, Finder
from p2pdomino.screens.home import Home
from p2pdomino.screens.menu import Menu


def run(terminal: Terminal, translator: Translator, flow: Flow) -> None:
    async def guarded(streams: Streams) -> DominoError | None:
        error = None
        async with trio.open_nursery() as nursery:
            way = PlainApp(Console(terminal, translator), nursery.cancel_scope)
            await nursery.start(_leave_on_signals, way, streams)
            nursery.start_soon(_leave_if_unheard, streams, nursery.cancel_scope)
            try:
                await flow(way)
            except DominoError as failure:
                error = failure
            nursery.cancel_scope.cancel()
        return error

    if sys.platform != "win32":
        # A table run in the background then finds its input ended, and is not stopped for reading it.
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)
    with unblocked() as streams:
        if error := trio.run(guarded, streams):
            raise error


async def _leave_on_signals(way: "PlainApp", streams: Streams, task_status: trio.TaskStatus[None]) -> None:
    with trio.open_signal_receiver(*GOODBYES) as signals:
        task_status.started()
        async for number in signals:
            if number == signal.SIGINT and way.game and way.game.asks_first():
                continue
            streams.hurried = True
            way.leave()


async def _leave_if_unheard(streams: Streams, scope: trio.CancelScope) -> None:
    await streams.stopped()
    scope.cancel()


class PlainApp(App):
    def __init__(self, console: Console, whole: trio.CancelScope) -> None:
        self._console = console
        self._ways_out = [whole]
        self._can_be_asked = console.terminal.typed
        self.game: PlainGame | None = None

    def leave(self) -> None:
        """Take the innermost way out; asked again, the one around it."""
        if self._ways_out:
            self._ways_out.pop().cancel()

    def _complain(self, error: DominoError) -> None:
        """A pipe cannot choose again, so it gets the exit code."""
        if not self._console.terminal.typed:
            raise error
        self._console.say(error.phrase)

    async def _choose(self, home: Home) -> None:
        def answered() -> bool:
            self._console.translator = home.translator
            return home.answer is not None

        await go_through(self._console, home.menu(), answered)

    async def _find(self, finder: Finder) -> None:
        finder.again = True
        while finder.again:
            self._console.say(phrase("Looking for tables on this network."))
            finder.found(await find_tables())
            await go_through(self._console, finder.menu(), lambda: finder.again or finder.answered)
            if finder.empty and not finder.address and not self._console.terminal.typed:
                raise NotAdmitted("no_host", NONE_FOUND)

    async def _go_through(self, menu: Menu, answered: Callable[[], bool]) -> None:
        await go_through(self._console, menu, answered)

    async def _ask_password(self, reason: Text) -> str | None:
        if not self._console.terminal.typed:
            return None
        return await self._console.ask(reason, phrase("Password?"), secret=True)

    async def _ask_name(self, suggested: str) -> str | None:
        return await self._console.ask(
            phrase("What should the others call you? Enter takes {name}.", name=suggested)
        )

    async def replay(self, frames: Sequence[Frame]) -> None:
        await step_through(self._console, frames, self.practise)

    async def _stay(self, opening: TableFactory) -> None:
        async with opening() as connection:
            game = self.game = PlainGame(self._console, connection)
            # A signal cancels only this scope, so that the table is still left in good order.
            with trio.CancelScope() as scope:
                self._ways_out.append(scope)
                await game.run()
            self._ways_out = [way for way in self._ways_out if way is not scope]
            scene, self.game = game.client.scene, None
            self._wants_more = bool(scene and scene.live.practice and not scope.cancelled_caught)
        self._console.say(*parting_words(connection, scene.live if scene else None))
