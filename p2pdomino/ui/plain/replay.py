"""A recorded match as text: all of it, or a step for each Enter."""

import contextlib
from collections.abc import Sequence

from p2pdomino.table.events import RoundOver
from p2pdomino.table.replay import Frame
from p2pdomino.ui import narration
from p2pdomino.ui.plain import reports
from p2pdomino.ui.plain.console import Console, ReaderGone, say
from p2pdomino.ui.terminal import Terminal
from p2pdomino.ui.words import Names

_COMMANDS = "Enter steps forward. Or type back, round, all, hands, table or quit."


def tell_match(terminal: Terminal, frames: Sequence[Frame]) -> None:
    with contextlib.suppress(ReaderGone, KeyboardInterrupt):
        say(terminal, *(line for _, lines in _steps(frames) for line in lines))


def _steps(frames: Sequence[Frame]) -> list[tuple[Frame, list[str]]]:
    return [(frame, [*lines, *_dealt(frame, lines)]) for frame, lines in narration.of_frames(frames) if lines]


def _dealt(frame: Frame, lines: list[str]) -> list[str]:
    view = frame.scene.view
    return _hands(frame) if view and not view.history and lines[-1].startswith("Round") else []


def _hands(frame: Frame) -> list[str]:
    if frame.hands is None:
        return ["The hands stay hidden: this round was not finished."]
    players = frame.scene.players
    return [
        f"{players[seat].name} holds {' '.join(map(str, hand)) or 'nothing'}."
        for seat, hand in enumerate(frame.hands)
    ]


async def step_through(console: Console, frames: Sequence[Frame]) -> None:
    steps = _steps(frames)
    at, last = 0, len(steps) - 1
    console.say(_COMMANDS, *steps[0][1])
    while (typed := await console.ask()) is not None and (command := typed.lower()) not in ("quit", "q"):
        frame = steps[at][0]
        if command in ("", "round", "all"):
            if at == last:
                return
            ends = (
                n for n in range(at + 1, last) if any(isinstance(e, RoundOver) for e in steps[n][0].events)
            )
            stop = {"": at + 1, "round": next(ends, last), "all": last}[command]
            console.say(*(line for _, lines in steps[at + 1 : stop + 1] for line in lines))
            at = stop
        elif command == "back":
            at = max(0, at - 1)
            console.say("Back at:", *steps[at][1])
        elif command == "hands" and frame.scene.view:
            console.say(*_hands(frame))
        elif command == "table" and frame.scene.view:
            console.say(*reports.table(frame.scene.view, Names.of(frame.scene)))
        else:
            console.say(_COMMANDS)
