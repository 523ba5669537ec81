"""Plays a seat with a bot, off the network loop. Whatever the bot does, the table goes on."""

import sys
import threading

import trio

from p2pdomino.bots import Bot, named
from p2pdomino.bots.levels import USUAL
from p2pdomino.headless.bot_faults import Fault, ask, position, stuck
from p2pdomino.rules import Move, View

MOVE_SECONDS = 10


class Runner:
    def __init__(self, name: str, bot: Bot, seconds: float = MOVE_SECONDS) -> None:
        self._name, self._bot, self._seconds = name, bot, seconds
        self._thread: int | None = None
        """Set while the bot is inside a call."""
        self._one_at_a_time = trio.Lock()

    async def choose(self, view: View) -> Move:
        async with self._one_at_a_time:
            # A call that never returned has been reported once; the table is not kept waiting for another.
            if self._thread is None:
                try:
                    with trio.move_on_after(self._seconds):
                        return await trio.to_thread.run_sync(self._ask, view, abandon_on_cancel=True)
                    raise stuck(self._thread, self._seconds)
                except Fault as fault:
                    print(
                        f"The bot {self._name} {fault}The bot {USUAL} moves instead. "
                        f"That was in round {view.number}, {position(view)}",
                        file=sys.stderr,
                    )
            return named(USUAL)(view)

    def _ask(self, view: View) -> Move:
        self._thread = threading.get_ident()
        try:
            return ask(self._bot, view)
        finally:
            self._thread = None
