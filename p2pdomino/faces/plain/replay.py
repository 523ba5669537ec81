"""A recorded match as text: all of it, or a step for each Enter."""

import contextlib
import os
import sys
from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from p2pdomino.client import news
from p2pdomino.client.narration import reports
from p2pdomino.client.narration.commands import command_of
from p2pdomino.client.narration.perspective import Perspective
from p2pdomino.client.narration.review import IN_REPLAY
from p2pdomino.client.practice.exercise import Exercise
from p2pdomino.errors import BadInput
from p2pdomino.faces.plain.console import Console, say
from p2pdomino.faces.plain.typed import REPORTS
from p2pdomino.faces.tty import Terminal
from p2pdomino.i18n import Phrase
from p2pdomino.i18n.translator import Translator
from p2pdomino.node.events import RoundOver
from p2pdomino.node.replay import Frame


class _Told(NamedTuple):
    frame: Frame
    lines: list[Phrase]


def tell_match(terminal: Terminal, translator: Translator, frames: Sequence[Frame]) -> None:
    with contextlib.suppress(KeyboardInterrupt):
        try:
            say(terminal, translator, *(line for step in _steps(frames) for line in step.lines))
        except BrokenPipeError:
            # Python flushes again on exit, and would complain.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _steps(frames: Sequence[Frame]) -> list[_Told]:
    steps = []
    for frame, told in news.of_frames(frames, spoken=True):
        if told:
            hands = _hands(frame) if told[-1].kind == "round" else []
            steps.append(_Told(frame, [*(each.sentence for each in told), *hands]))
    return steps


def _hands(frame: Frame) -> list[Phrase]:
    return reports.open_hands(frame.hands, Perspective.of(frame.scene, spoken=True))


async def step_through(
    console: Console, frames: Sequence[Frame], practise: Callable[[Exercise], Awaitable[None]]
) -> None:
    steps = _steps(frames)
    at, last = 0, len(steps) - 1
    round_ends = [
        n for n, step in enumerate(steps) if any(isinstance(e, RoundOver) for e in step.frame.events)
    ]
    console.say(reports.REPLAY_HELP, IN_REPLAY, *steps[0].lines)
    while (typed := await console.ask()) is not None:
        frame, command = steps[at].frame, typed and command_of(typed, console.translator)
        stops = {"": at + 1, "round": next((n for n in round_ends if n > at), last), "all": last}
        if command == "quit" or (command in stops and at == last):
            return
        if command in stops:
            console.say(*(line for step in steps[at + 1 : stops[command] + 1] for line in step.lines))
            at = stops[command]
        elif command == "back":
            at = max(0, at - 1)
            console.say(reports.BACK_AT, *steps[at].lines)
        elif command == "practice":
            try:
                await practise(Exercise.in_replay(frames[-1].scene, frame.scene))
                console.say(reports.BACK_AT, *steps[at].lines)
            except BadInput as refusal:
                console.say(refusal.phrase)
        elif command in ("hands", "hand") and frame.scene.view:
            console.say(*_hands(frame))
        elif command in REPORTS and command != "help":
            console.say(*reports.report(command, frame.scene, Perspective.of(frame.scene, spoken=True), 0))
        else:
            console.say(reports.REPLAY_HELP, IN_REPLAY)
