"""Asking a user's bot for a move, and telling its author what went wrong and in which position."""

import reprlib
import sys
import traceback
from collections.abc import Sequence
from textwrap import fill

from p2pdomino.bots import Bot
from p2pdomino.rules import IllegalMove, Move, Tile, View

_FRAMES_SHOWN = 12


class Fault(Exception):
    """The text completes a sentence that begins with the bot's name, and goes on to its own stack."""

    def __init__(self, cause: str, stack: Sequence[traceback.FrameSummary] = ()) -> None:
        ours = max((place for place, frame in enumerate(stack) if frame.filename == __file__), default=-1)
        lines = traceback.format_list(list(stack[ours + 1 :][-_FRAMES_SHOWN:]))
        super().__init__(f"{cause}\n{''.join(lines)}")


def ask(bot: Bot, view: View) -> Move:
    try:
        move: object = bot(view)
    except (Exception, SystemExit) as error:
        cause = "".join(traceback.format_exception_only(error)).strip()
        raise Fault(f"raised {cause}", traceback.extract_tb(error.__traceback__)) from error
    if not isinstance(move, Move | Tile | str):
        raise Fault(f"returned {reprlib.repr(move)}, which is not a move.")
    try:
        return view.judge(move)
    except IllegalMove as error:
        raise Fault(f"chose {reprlib.repr(move)}. {error}") from None


def stuck(thread: int | None, seconds: float) -> Fault:
    frame = sys._current_frames().get(thread or 0)
    return Fault(f"gave no move in {seconds:g} seconds.", traceback.extract_stack(frame) if frame else [])


def position(view: View) -> str:
    facts = {
        "hand": " ".join(map(str, view.hand)),
        "ends": ", ".join(f"{end.name} shows {end.shows}" for end in view.ends),
        "legal": " ".join(map(str, view.legal_moves)),
        "so far": " ".join(f"{seat}:{move}" for seat, move in view.history),
    }
    lines = [
        fill(
            text or "none",
            78,
            initial_indent=f"  {name:8}",
            subsequent_indent=" " * 10,
            break_on_hyphens=False,
        )
        for name, text in facts.items()
    ]
    return "\n".join([f"at seat {view.seat}:", *lines])
