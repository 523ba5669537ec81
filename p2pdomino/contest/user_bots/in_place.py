"""A bot that the caller passed as an object, which runs in the caller's process so that its effects show.

Only a signal can interrupt such a bot, and only on the main thread of a Unix. Elsewhere it runs on a thread,
which is left behind if it hangs.
"""

import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from queue import Empty, SimpleQueue
from types import FrameType
from typing import Any

from p2pdomino.contest.user_bots.faults import BotGone, stuck
from p2pdomino.contest.user_bots.hooks import MOVE, BotHooks, SeatedBot, Timed

_POLL_SECONDS = 0.1


class _Overdue(BaseException):
    """Not an Exception, which the bot might catch."""


class BotInPlace(SeatedBot):
    def __init__(self, name: str, given: Callable[..., Any], seconds: float) -> None:
        self._name, self._seconds = name, seconds
        self._bot = BotHooks.for_one_seat(name, given)
        self.hooks = self._bot.hooks
        self._call, self._since = MOVE, 0.0
        self._questions: SimpleQueue[tuple[str, object] | None] = SimpleQueue()
        self._answers: SimpleQueue[Timed | BaseException] = SimpleQueue()
        self._thread = None if _alarm_is_free() else threading.Thread(target=self._serve, daemon=True)
        if self._thread is not None:
            self._thread.start()

    def ask(self, call: str, argument: Any) -> Timed:
        self._call, self._since = call, time.monotonic()
        if self._thread is None:
            return self._under_alarm(call, argument)
        self._questions.put((call, argument))
        while True:
            try:
                answer = self._answers.get(timeout=_POLL_SECONDS)
            except Empty:
                if fault := self._overdue(sys._current_frames().get(self._thread.ident or 0)):
                    raise fault from None
                continue
            if isinstance(answer, BaseException):
                raise answer
            return answer

    def close(self) -> None:
        self._questions.put(None)

    def _serve(self) -> None:
        for call, argument in iter(self._questions.get, None):
            try:
                self._answers.put(self._bot.answer(call, argument))
            except BaseException as error:
                self._answers.put(error)

    def _under_alarm(self, call: str, argument: object) -> Timed:
        if sys.platform == "win32":
            raise NotImplementedError
        signal.signal(signal.SIGALRM, self._on_alarm)
        try:
            signal.setitimer(signal.ITIMER_REAL, _POLL_SECONDS, _POLL_SECONDS)
            return self._bot.answer(call, argument)
        except _Overdue as overdue:
            raise overdue.args[0] from None
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, signal.SIG_DFL)

    def _on_alarm(self, number: int, frame: FrameType | None) -> None:
        # Not between the bot's answer and the end of the alarm, where nothing would catch it.
        if frame and frame.f_code.co_filename != __file__ and (fault := self._overdue(frame)):
            raise _Overdue(fault)

    def _overdue(self, frame: FrameType | None) -> BotGone | None:
        if frame and any(each.f_globals.get("__name__") == "bdb" for each, _ in traceback.walk_stack(frame)):
            self._since = time.monotonic()  # The clock waits for a debugger.
        if time.monotonic() - self._since <= self._seconds:
            return None
        return stuck(self._name, self._call == MOVE, self._seconds, frame)


def _alarm_is_free() -> bool:
    return (
        sys.platform != "win32"
        and threading.current_thread() is threading.main_thread()
        and signal.getsignal(signal.SIGALRM) is signal.SIG_DFL
    )
