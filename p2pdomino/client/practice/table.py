"""Tables with no node, which every face plays at as it plays at any."""

import math
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace

import trio

from p2pdomino.client.narration.perspective import Perspective
from p2pdomino.client.practice.exercise import Exercise
from p2pdomino.client.practice.session import Session
from p2pdomino.i18n import phrase
from p2pdomino.net.any_table import AnyTable
from p2pdomino.node import events
from p2pdomino.node.table_state import TableState
from p2pdomino.wire import commands

BOT_SECONDS = 0.9
_ONLY_BOTS = phrase("This is practice, with only bots at the table.")
_ONLY_REVIEW = phrase("This match is over, and can only be reviewed.")


class PracticeTable(AnyTable):
    """A lesson goes through its exercises, and practice repeats."""

    def __init__(self, exercises: Sequence[Exercise], *, pause: float) -> None:
        self._pause, self._session = pause, Session(exercises)
        self._told, self._events = trio.open_memory_channel[events.Event](math.inf)
        self._changed = trio.CancelScope()
        self._closed = False
        self._tell(self._session.begin())

    def _tell(self, told: Sequence[events.Event]) -> None:
        for event in told:
            self._told.send_nowait(event)
        self._changed.cancel()

    async def __anext__(self) -> events.Event:
        return await anext(self._events)

    def submit(self, command: commands.Command) -> None:
        match command:
            case _ if self._closed:
                pass
            case commands.Play(move, turn_id):
                self._tell(self._session.play(move, turn_id or 0))
            case commands.Ready() if self._session.over:
                if following := self._session.following():
                    self._session = following
                    self._tell(following.begin())
                else:
                    self._closed = True
                    self._told.close()
            case commands.Ready() | commands.KeepOrder() | commands.Reading():
                pass
            case _:
                self._tell([events.Refused("practice", _ONLY_BOTS)])

    def teach(self, reader: Perspective) -> None:
        """From the next note on, the teacher names this face's controls."""
        self._session.reader = reader

    def take_back(self) -> None:
        if not self._closed:
            self._tell(self._session.take_back())

    async def play_bots(self) -> None:
        while True:
            with trio.CancelScope() as self._changed:
                session, due = self._session, trio.current_time() + self._pause
                if (view := session.bot_view) is None:
                    await trio.sleep_forever()
                else:
                    move = await trio.to_thread.run_sync(session.bot_move, view, abandon_on_cancel=True)
                    await trio.sleep_until(due)
                    self._tell(session.play(move))


class PastTable(AnyTable):
    """A match from a record, at which one stays only to review it."""

    def __init__(self, match: TableState, seed: int = 0) -> None:
        self.seed = seed
        self._told, self._events = trio.open_memory_channel[events.Event](math.inf)
        self._told.send_nowait(events.Changed(replace(match, stage="over", hosting=False)))

    async def __anext__(self) -> events.Event:
        return await anext(self._events)

    def submit(self, command: commands.Command) -> None:
        if command.word is not None:
            self._told.send_nowait(events.Refused("practice", _ONLY_REVIEW))


@asynccontextmanager
async def practice_table(
    exercises: Sequence[Exercise], *, pause: float = BOT_SECONDS
) -> AsyncIterator[PracticeTable]:
    table = PracticeTable(exercises, pause=pause)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(table.play_bots)
        yield table
        nursery.cancel_scope.cancel()
