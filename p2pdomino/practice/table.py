"""Exercises behind the interface of a Connection, so that every face plays them as it plays any table."""

import math
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path
from typing import cast

import trio

from p2pdomino.net.connection import Connection
from p2pdomino.net.driver import Driver
from p2pdomino.phrases import phrase
from p2pdomino.practice.exercise import Exercise
from p2pdomino.practice.session import Session
from p2pdomino.table import events, inputs
from p2pdomino.table.scene import Scene

BOT_SECONDS = 0.9
_ONLY_BOTS = phrase("This is practice, with only bots at the table.")


class _Teacher:
    """Stands where a node's driver would. A lesson goes through its exercises, and practice repeats."""

    def __init__(self, exercises: Sequence[Exercise], *, lesson: bool, pause: float) -> None:
        self._exercises, self._lesson, self._pause = list(exercises), lesson, pause
        self._told, self.events = trio.open_memory_channel[events.Event](math.inf)
        self._changed = trio.CancelScope()
        self._closed = False
        self._begin(0)

    def _begin(self, turn_id: int) -> None:
        first, *later = self._exercises
        self._session = Session(first, ("next" if later else "end") if self._lesson else "again", turn_id)
        self._tell(self._session.begin())

    def _tell(self, told: Sequence[events.Event]) -> None:
        for event in told:
            self._told.send_nowait(event)
        self._changed.cancel()

    def submit(self, wish: object) -> None:
        match wish:
            case _ if self._closed:
                pass
            case inputs.Play(move, turn_id):
                self._tell(self._session.play(move, turn_id))
            case inputs.HaveRead() if self._session.over:
                del self._exercises[: self._lesson]
                if self._exercises:
                    self._begin(self._session.turn_id)
                else:
                    self._closed = True
                    self._told.close()
            case inputs.HaveRead():
                pass
            case _:
                self._tell([events.Refused("practice", _ONLY_BOTS)])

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


class _LocalTable(Connection):
    _links = None

    @property
    def invitations(self) -> tuple[str, ...]:
        return ()

    @property
    def record(self) -> Path | None:
        return None

    def took_hint(self) -> None:
        """There is nobody to tell."""


class PracticeTable(_LocalTable):
    def __init__(self, teacher: _Teacher) -> None:
        self._driver, self._teacher = cast(Driver, teacher), teacher

    async def __anext__(self) -> events.Event:
        return await anext(self._teacher.events)

    def take_back(self) -> None:
        self._teacher.take_back()


class PastTable(_LocalTable):
    """A match from a record, at which one stays only to review it."""

    def __init__(self, match: Scene, seed: int) -> None:
        self.seed, self._unshown = seed, [events.Changed(replace(match, stage="over", hosting=False))]

    async def __anext__(self) -> events.Event:
        while not self._unshown:
            await trio.sleep_forever()
        return self._unshown.pop()


@asynccontextmanager
async def practice_table(
    exercises: Sequence[Exercise], *, lesson: bool = False, pause: float = BOT_SECONDS
) -> AsyncIterator[Connection]:
    teacher = _Teacher(exercises, lesson=lesson, pause=pause)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(teacher.play_bots)
        yield PracticeTable(teacher)
        nursery.cancel_scope.cancel()
