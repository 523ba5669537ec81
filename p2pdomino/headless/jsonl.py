"""A seat on standard input and output: one JSON object a line, answered by a script or by a bot."""

import contextlib
import json
import os
import sys
from collections.abc import AsyncIterator
from concurrent.futures import Future

import msgspec
import trio

from p2pdomino.coach.review import review
from p2pdomino.errors import BadInput, CheckFailed, DominoError
from p2pdomino.headless import lines
from p2pdomino.headless.runner import Runner
from p2pdomino.net.connection import Connection
from p2pdomino.net.leaving import GOODBYES, Opening
from p2pdomino.rules import Move
from p2pdomino.store.past_match import last_scene
from p2pdomino.streams import UNREAD, Streams, unblocked
from p2pdomino.table import events
from p2pdomino.visit import intents
from p2pdomino.visit.pace import SCRIPTED
from p2pdomino.visit.stay import Stay
from p2pdomino.visit.visit import Visit
from p2pdomino.wire.limits import FRAME_BYTES
from p2pdomino.wire.text import clean
from p2pdomino.words import Reader
from p2pdomino.words.review import NOT_YET


def run(opening: Opening, bot: str | None, *, listens: bool, reader: Reader) -> None:
    with unblocked() as streams, contextlib.ExitStack() as stack:
        runner = None if bot is None else stack.enter_context(contextlib.closing(Runner(bot, reader)))
        if error := trio.run(_sit, opening, runner, streams, listens):
            raise error


async def _sit(
    opening: Opening, runner: Runner | None, streams: Streams, listens: bool
) -> DominoError | None:
    error = None
    with trio.open_signal_receiver(*GOODBYES) as signals:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(_leave_on, signals, streams, nursery.cancel_scope)
            nursery.start_soon(_leave_if_unheard, streams, nursery.cancel_scope)
            try:
                async with opening() as connection:
                    await _ScriptedSeat(connection, runner, streams, nursery).follow(listens)
            except DominoError as failure:
                error = failure
            nursery.cancel_scope.cancel()
    return error


async def _leave_on(signals: AsyncIterator[int], streams: Streams, scope: trio.CancelScope) -> None:
    await anext(signals)
    streams.hurried = True
    scope.cancel()


async def _leave_if_unheard(streams: Streams, scope: trio.CancelScope) -> None:
    await streams.stopped()
    if error := streams.out.error:
        print(f"The lines cannot be written ({error.strerror}), so you left.", file=sys.stderr)
    else:
        # Either stream may be the one that is stuck, so the reason goes to both.
        _print(streams, lines.line_of(events.Notice("unread", UNREAD)))
    scope.cancel()


def _print(streams: Streams, line: lines.Line | None) -> None:
    if line:
        streams.out.write(json.dumps(line, separators=(",", ":")).encode() + b"\n")


class _ScriptedSeat:
    def __init__(
        self, connection: Connection, runner: Runner | None, streams: Streams, nursery: trio.Nursery
    ) -> None:
        self._connection, self._runner, self._streams, self._nursery = connection, runner, streams, nursery
        self._stay = Stay(connection, Visit(SCRIPTED), overhear=self._show)
        self._input_ended = self._wants_review = False
        self._seat: int | None = None

    async def follow(self, listens: bool) -> None:
        connection = self._connection
        if listens:
            _print(self._streams, {"type": "listening", "address": connection.address})
        if links := connection._links:
            _print(self._streams, {"type": "web", "url": links.guests, "shared": links.shared})
        if connection.invitations:
            print(f"Friends join with: {connection.invitations[0]}", file=sys.stderr)
        if _is_background_job():
            self._stay.act(intents.StartWhenFull())
        else:
            self._nursery.start_soon(self._read)
        try:
            await self._stay.run()
        except CheckFailed as failure:
            _print(self._streams, lines.failed_round(str(failure)))
            raise
        if self._wants_review:
            _print(self._streams, await trio.to_thread.run_sync(self._review, abandon_on_cancel=True))

    def _review(self) -> lines.Line | None:
        record, seat = self._connection.record, self._seat
        try:
            if record is None or seat is None or (match := last_scene(record)).stage != "over":
                raise BadInput(NOT_YET)
        except DominoError as error:
            return lines.line_of(events.Refused("no_review", error.phrase))
        return {"type": "review", **review(match.outcomes, seat).as_json()}

    def _show(self, event: events.Event) -> None:
        if isinstance(event, events.Turn):
            self._seat = event.view.seat
        _print(self._streams, lines.line_of(event))
        if self._runner is not None:
            self._runner.hear(event)
            if isinstance(event, events.Turn):
                self._nursery.start_soon(self._answer, self._runner.choose(event.view), event.id)
        self._leave_if_unanswerable()

    async def _answer(self, choice: Future[Move], turn: int) -> None:
        move = await trio.to_thread.run_sync(choice.result, abandon_on_cancel=True)
        self._stay.act(intents.PlayMove(str(move), turn))

    async def _read(self) -> None:
        async for text in _input_lines():
            try:
                if isinstance(intent := lines.read_intent(text), intents.AskReview):
                    self._wants_review = True
                else:
                    self._stay.act(intent)
            except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
                problem = f"That line is not a move, chat or other command: {clean(str(error), 120)}."
                self._show(events.Refused("bad_line", problem, self._stay.visit.unanswered))
        self._input_ended = True
        self._stay.act(intents.StartWhenFull())
        self._leave_if_unanswerable()

    def _leave_if_unanswerable(self) -> None:
        visit = self._stay.visit
        if self._input_ended and visit.unanswered is not None and self._runner is None and not visit.done:
            print("Standard input has ended and it is your turn, so you left the table.", file=sys.stderr)
            self._stay.act(intents.LeaveTable())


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
