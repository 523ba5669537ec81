"""The main loop of a bot's process.

Invariants:
- The channel is the process's original standard input and output. The bot gets neither: what it prints goes
  to stderr, and what it reads is asked of the parent.
- When the parent ends, however it ends, this process ends, with all that it started.
"""

import atexit
import io
import os
import random
import sys
import threading
import time
from queue import SimpleQueue
from typing import Any

from p2pdomino.contest.user_bots import files
from p2pdomino.contest.user_bots.channel import Channel, Message, kill_tree, prepare_kill_tree, to_parent
from p2pdomino.contest.user_bots.faults import BotFault, stuck
from p2pdomino.contest.user_bots.hooks import BotHooks


class _Keyboard(io.TextIOBase):
    """The parent's standard input, for a debugger."""

    def __init__(self, channel: Channel, inbox: "SimpleQueue[Message]") -> None:
        self._channel, self._inbox = channel, inbox
        self.waited = 0.0

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        started = time.perf_counter()
        self._channel.send("read")
        line: str = self._inbox.get()[1]
        self.waited += time.perf_counter() - started
        return line


def serve() -> None:
    prepare_kill_tree()
    channel = to_parent()
    inbox: SimpleQueue[Message] = SimpleQueue()
    keyboard = _Keyboard(channel, inbox)
    sys.stdin = keyboard
    for stream in (sys.stdout, sys.stderr):
        assert isinstance(stream, io.TextIOWrapper)
        stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
        # Whole lines, so that the parent's own do not land in the middle of one.
        stream.reconfigure(line_buffering=True, write_through=False)
    threading.Thread(target=_listen, args=(channel, inbox), daemon=True).start()

    bot: BotHooks | None = None
    for call, argument, seed in iter(inbox.get, ("end",)):
        if seed is not None:
            random.seed(seed)
        keyboard.waited, seconds = 0, 0.0
        try:
            if bot is None:
                bot = _load(*argument)
                answer: Any = bot.hooks
            else:
                answer, seconds = bot.answer(call, argument)
            channel.send("answer", answer, seconds - keyboard.waited)
        except BotFault as fault:
            channel.send("quit" if type(fault.__cause__).__name__ == "BdbQuit" else "fault", fault)


def _load(name: str, source: list[str] | tuple[str, str]) -> BotHooks:
    if isinstance(source, tuple):
        return BotHooks(name, files.find(*source))
    from p2pdomino.contest.user_bots.program import OutsideProgram

    program = OutsideProgram(name, source)
    atexit.register(program.close)
    return BotHooks(name, program)


def _listen(channel: Channel, inbox: "SimpleQueue[Message]") -> None:
    for message in channel:
        if message[0] == "late":
            frame = sys._current_frames().get(threading.main_thread().ident or 0)
            name, moving, seconds = message[1:]
            channel.send("stuck", stuck(name, moving, seconds, frame))
        else:
            inbox.put(message)
    kill_tree(os.getpid())
