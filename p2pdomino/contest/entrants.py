"""The bots that a contest is given: checking them, naming them, and finding out whether they keep state."""

import pickle
from collections.abc import Callable, Sequence
from contextlib import closing
from typing import TypeAlias

from p2pdomino.bots import LEVELS, Bot
from p2pdomino.bots.levels import BuiltIn
from p2pdomino.contest.cloning import clone_if_stateful
from p2pdomino.contest.user_bots.hooks import is_shared
from p2pdomino.contest.user_bots.naming import source_of
from p2pdomino.contest.user_bots.process import BotProcess
from p2pdomino.errors import BadInput

BotSpec: TypeAlias = str | Bot | Callable[[], Bot]
"""A level, `file.py:name` or `cmd:COMMAND`; a bot; or a class or factory that makes one."""


def names_of(bots: Sequence[BotSpec]) -> tuple[str, ...]:
    """A distinct name for each bot. Raises BadInput for whatever is not a list of bots."""
    if isinstance(bots, str) or not isinstance(bots, Sequence) or len(bots) < 2:
        raise BadInput("An arena needs a list of at least two bots.")
    names = [_name(bot) for bot in bots]
    return tuple(
        f"{name} #{names[: place + 1].count(name)}" if names.count(name) > 1 else name
        for place, name in enumerate(names)
    )


def _name(bot: BotSpec) -> str:
    if isinstance(bot, str):
        if bot not in LEVELS:
            source_of(bot)
        return bot
    if not callable(bot):
        raise BadInput(
            f"A bot is a function, a class, a level, file.py:function or cmd:COMMAND, not {bot!r}."
        )
    return bot.level if isinstance(bot, BuiltIn) else getattr(bot, "__name__", type(bot).__name__)


def is_built_in(bot: BotSpec) -> bool:
    return bot in LEVELS if isinstance(bot, str) else isinstance(bot, BuiltIn)


def is_loaded(bot: BotSpec) -> bool:
    """Whether each seat gets a new instance, which may be slow to make."""
    return not is_built_in(bot) and (isinstance(bot, str) or not is_shared(bot) or may_remember(bot))


def may_remember(bot: BotSpec) -> bool:
    """Whether it is a single stateful object, which would play on through every seating."""
    return second_instance(bot) is not None


def second_instance(bot: BotSpec) -> BotSpec | None:
    """A copy to take its second seat, if it keeps state."""
    return None if isinstance(bot, str) or is_built_in(bot) or not is_shared(bot) else clone_if_stateful(bot)


def check_sendable(bot: BotSpec, name: str) -> None:
    try:
        pickle.dumps(bot)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise BadInput(
            f"The bot {name} cannot be sent to another process. Define it at the top of a module,"
            " or name it as file.py:function."
        ) from error


def check_loads(bot: BotSpec, name: str, seconds: float) -> None:
    if isinstance(bot, str) and not is_built_in(bot):
        with closing(BotProcess(name, bot, seconds, keyboard=True)) as process:
            process.wait_until_loaded()
