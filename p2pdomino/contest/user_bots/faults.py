"""The errors of users' bots, with what an author needs to find the cause."""

import traceback
from collections.abc import Sequence
from functools import partial
from itertools import takewhile
from pathlib import Path
from textwrap import fill
from types import FrameType

from p2pdomino.errors import BadInput
from p2pdomino.i18n import Phrase, joined, phrase
from p2pdomino.i18n.values import cause
from p2pdomino.rules import View

_FRAMES_SHOWN = 12


class BotFault(BadInput):
    """A bot could not be loaded, raised an error or chose no legal move."""


class BotGone(BotFault):
    """A bot hung, crashed or broke the protocol, and cannot be asked again."""


def raised(name: str, error: BaseException) -> BotFault:
    summary = "".join(traceback.format_exception_only(error)).strip()
    message = phrase("The bot {bot} raised {error}", bot=name, error=summary)
    return BotFault(_with_stack(message, traceback.extract_tb(error.__traceback__)))


def cannot_start(name: str, error: OSError) -> BotFault:
    return BotFault(phrase("The bot {bot} cannot be started: {cause}.", bot=name, cause=cause(error)))


def ended(name: str, code: int) -> BotGone:
    return BotGone(phrase("The bot {bot} crashed or ended, with exit code {code}.", bot=name, code=code))


def stuck(name: str, moving: bool, seconds: float, frame: FrameType | None) -> BotGone:
    no_move = phrase("The bot {bot} gave no move in {seconds} seconds.")
    busy = phrase("The bot {bot} was still busy after {seconds} seconds.")
    message = (no_move if moving else busy).format(bot=name, seconds=f"{seconds:g}")
    return BotGone(_with_stack(message, traceback.extract_stack(frame) if frame else []))


def position(view: View) -> str:
    """Where the bot failed, under the names that its author knows from `View`."""
    facts = {
        "hand": map(str, view.hand),
        "ends": (f"{end.name}:{end.shows}" for end in view.ends),
        "legal": map(str, view.legal_moves),
        "history": (f"{seat}:{move}" for seat, move in view.history),
    }
    wrap = partial(fill, width=78, subsequent_indent=" " * 10, break_on_hyphens=False)
    lines = [wrap(" ".join(words) or "-", initial_indent=f"  {name:8}") for name, words in facts.items()]
    return "\n".join(lines)


def _with_stack(message: Phrase, stack: Sequence[traceback.FrameSummary]) -> Phrase:
    """With the part of the stack that is the bot's own."""
    here = Path(__file__).parent
    own = list(takewhile(lambda frame: Path(frame.filename).parent != here, reversed(stack)))
    lines = "".join(traceback.format_list(own[:_FRAMES_SHOWN][::-1])).rstrip()
    return joined([message, lines], "\n") if lines else message
