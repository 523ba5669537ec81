"""Finds the bot that `file.py:name` means. Only a bot's own process runs this."""

import inspect
import sys
import traceback
from collections.abc import Callable
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType
from typing import Any, cast

from p2pdomino.contest.user_bots.faults import BotFault
from p2pdomino.i18n import Phrase, joined, phrase, sentences
from p2pdomino.i18n.values import cause, inert

# A name of its own, so that a bot in random.py does not replace the standard module.
_MODULE = "p2pdomino_bot"


def find(file: str, name: str) -> Callable[..., Any]:
    module = _run(file)
    bot = getattr(module, name, None)
    if not callable(bot):
        own = [key for key, value in vars(module).items() if _is_own(value) and key[0] != "_"]
        others = phrase("It has {names}.", context="a file of bots", names=joined(own)) if own else None
        raise BotFault(sentences(phrase("{file} has no function {name}.", file=file, name=name), others))
    return cast(Callable[..., Any], bot)


def _run(file: str) -> ModuleType:
    try:
        path = Path(file).expanduser().resolve()
        source = path.read_bytes()
    except (OSError, ValueError, RuntimeError) as error:
        why = cause(error) if isinstance(error, OSError) else str(error)
        unreadable = phrase("The bot file {file} cannot be read: {cause}.", file=inert(file), cause=why)
        raise BotFault(unreadable) from error
    spec = ModuleSpec(_MODULE, SourceFileLoader(_MODULE, str(path)))
    module = sys.modules[_MODULE] = module_from_spec(spec)
    module.__file__ = str(path)
    # As for a script, its neighbours come before any other module of their name.
    sys.path.insert(0, str(path.parent))
    sys.argv[:] = [file]
    try:
        exec(compile(source, path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise BotFault(_failure(file, path, error)) from error
    return module


def _failure(file: str, path: Path, error: BaseException) -> Phrase:
    if isinstance(error, SyntaxError) and error.filename == str(path):
        line, text = error.lineno, error.msg
    else:
        frames = traceback.extract_tb(error.__traceback__)
        line = next((frame.lineno for frame in reversed(frames) if frame.filename == str(path)), None)
        text = str(error)
    what = f"{type(error).__name__}{f': {text}' if text else ''}"
    if line:
        return phrase("The bot file {file} failed on line {line}: {error}", file=file, line=line, error=what)
    return phrase("The bot file {file} failed: {error}", file=file, error=what)


def _is_own(value: object) -> bool:
    return (inspect.isfunction(value) or inspect.isclass(value)) and value.__module__ == _MODULE
