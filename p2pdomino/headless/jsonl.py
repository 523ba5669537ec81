"""A seat on standard input and output: one JSON object a line, answered by a script or by a bot."""

import contextlib
import json
import os
import sys
from collections.abc import AsyncIterator
from typing import TextIO

import msgspec
import trio

from p2pdomino.errors import CheckFailed, DominoError
from p2pdomino.headless import lines
from p2pdomino.headless.runner import Runner
from p2pdomino.net.connection import Connection
from p2pdomino.net.leaving import GOODBYES, Opening
from p2pdomino.table import events
from p2pdomino.wire.limits import FRAME_BYTES
from p2pdomino.wire.text import clean


def run(opening: Opening, runner: Runner | None, *, listens: bool) -> None:
    out = sys.stdout
    # What a bot prints must not end up among the lines.
    with contextlib.redirect_stdout(sys.stderr):
        error = trio.run(_visit, opening, runner, out, listens)
    if error is not None:
        raise error


async def _visit(opening: Opening, runner: Runner | None, out: TextIO, listens: bool) -> DominoError | None:
    error = None
    with trio.open_signal_receiver(*GOODBYES) as signals:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(_leave_on, signals, nursery.cancel_scope)
            try:
                async with opening() as connection:
                    await _Seat(connection, runner, out, nursery).follow(listens)
            except DominoError as failure:
                error = failure
            nursery.cancel_scope.cancel()
    return error


async def _leave_on(signals: AsyncIterator[int], scope: trio.CancelScope) -> None:
    await anext(signals)
    scope.cancel()


class _Seat:
    def __init__(
        self, connection: Connection, runner: Runner | None, out: TextIO, nursery: trio.Nursery
    ) -> None:
        self._connection, self._runner, self._out, self._nursery = connection, runner, out, nursery
        self._turn: int | None = None
        """The turn that was printed last, until a move for it is sent."""
        self._last_turn = 0
        self._input_ended = False
        self._printing = trio.Lock()

    async def follow(self, listens: bool) -> None:
        connection = self._connection
        if listens:
            await self._print({"type": "listening", "address": connection.address})
        if connection.invitations:
            print(f"Friends join with: {connection.invitations[0]}", file=sys.stderr)
        if not _is_background_job():
            self._nursery.start_soon(self._read)
        else:
            connection._start_when_full()
        try:
            async for event in connection:
                await self._show(event)
        except CheckFailed as failure:
            await self._print(lines.failed_round(str(failure)))
            raise

    async def _show(self, event: events.Event) -> None:
        if isinstance(event, events.Turn):
            self._turn = self._last_turn = event.id
            if self._runner is not None:
                self._nursery.start_soon(self._answer, self._runner, event)
        elif isinstance(event, events.Refused) and event.id == self._last_turn and event.code != "stale":
            self._turn = event.id
        if line := lines.line_of(event):
            await self._print(line)
        self._leave_if_unanswerable()

    async def _answer(self, runner: Runner, turn: events.Turn) -> None:
        self._connection.play(await runner.choose(turn.view), turn.id)

    async def _read(self) -> None:
        async for text in _input_lines():
            try:
                self._obey(lines.read_command(text))
            except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
                problem = f"That line is not a move, chat, start or carry_on: {clean(str(error), 120)}."
                await self._show(events.Refused("bad_line", problem, self._turn))
        self._input_ended = True
        self._connection._start_when_full()
        self._leave_if_unanswerable()

    def _obey(self, command: lines.Command) -> None:
        match command:
            case lines.Move(move, turn):
                turn = self._last_turn if turn is None else turn
                self._turn = None if turn == self._turn else self._turn
                self._connection.play(move, turn)
            case lines.Chat(text):
                self._connection.chat(text)
            case lines.Start():
                self._connection.start()
            case lines.CarryOn():
                self._connection.carry_on()

    def _leave_if_unanswerable(self) -> None:
        if self._input_ended and self._turn is not None and self._runner is None:
            print("Standard input has ended and it is your turn, so you left the table.", file=sys.stderr)
            self._nursery.cancel_scope.cancel()

    async def _print(self, line: lines.Line) -> None:
        # On a thread: a reader that stalls must not stop the heartbeat, or the table.
        async with self._printing:
            try:
                text = json.dumps(line, separators=(",", ":")) + "\n"
                await trio.to_thread.run_sync(
                    _write, self._out.fileno(), text.encode(), abandon_on_cancel=True
                )
            except OSError as error:
                print(f"The lines cannot be written ({error.strerror}), so you left.", file=sys.stderr)
                self._nursery.cancel_scope.cancel()


def _write(descriptor: int, data: bytes) -> None:
    while data:
        data = data[os.write(descriptor, data) :]


def _is_background_job() -> bool:
    """A shell stops one that reads its terminal."""
    try:
        return sys.platform != "win32" and os.isatty(0) and os.tcgetpgrp(0) != os.getpgrp()
    except OSError:
        return False


async def _input_lines() -> AsyncIterator[bytes]:
    """Lines that are not blank. One that is too long comes cut short, and so is refused."""
    line = b""
    with contextlib.suppress(OSError):
        while data := await trio.to_thread.run_sync(os.read, 0, FRAME_BYTES, abandon_on_cancel=True):
            *whole, line = (line + data).split(b"\n")
            line = line[:FRAME_BYTES]
            for text in filter(bytes.strip, whole):
                yield text[:FRAME_BYTES].removeprefix(b"\xef\xbb\xbf")
    if line.strip():
        yield line
