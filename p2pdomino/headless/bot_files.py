"""Finds the bot that a user names: a built-in level, or `file.py:function`."""

import hashlib
import inspect
import sys
import traceback
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType
from typing import cast

from p2pdomino.bots import LEVELS, Bot, named
from p2pdomino.errors import BadInput


def load(spec: str, seed: int | None = None) -> Bot:
    """The bot that `spec` names. A file is run afresh each time; `seed` is for the built-in levels."""
    if spec in LEVELS:
        return named(spec, seed)
    # The last colon, since a Windows path has one of its own.
    file, _, name = spec.rpartition(":")
    if not file or not name.isidentifier():
        if spec.rstrip(":").endswith(".py"):
            raise BadInput(f"Name the function too, as in {spec.rstrip(':')}:my_bot.")
        raise BadInput(f"There is no bot {spec!r}. Choose {', '.join(LEVELS)}, or file.py:function.")
    module = _run(file)
    bot = getattr(module, name, None)
    if not callable(bot):
        own = [key for key, value in vars(module).items() if _is_public_function(value, module)]
        others = f" It has {', '.join(own)}." if own else ""
        raise BadInput(f"{file} has no function {name}.{others}")
    if not _takes_a_view(bot):
        raise BadInput(f"{name} in {file} must take one argument, the view, and return a move.")
    if inspect.iscoroutinefunction(bot):
        raise BadInput(f"{name} in {file} must be an ordinary function, not async.")
    return cast(Bot, bot)


def _run(file: str) -> ModuleType:
    try:
        path = Path(file).expanduser().resolve()
        source = path.read_bytes()
    except OSError as error:
        raise BadInput(f"The bot file {file} cannot be read: {error.strerror}.") from error
    except (ValueError, RuntimeError) as error:
        raise BadInput(f"The bot file {file!r} cannot be read: {error}.") from error
    # A name of its own, so that a bot in random.py does not replace the standard module.
    name = f"p2pdomino_bot_{hashlib.sha256(bytes(path)).hexdigest()[:12]}"
    module = module_from_spec(ModuleSpec(name, SourceFileLoader(name, str(path))))
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # The file may import its neighbours, as a script can.
    try:
        exec(compile(source, path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        sys.modules.pop(module.__name__, None)
        raise BadInput(f"The bot file {file} failed{_cause(error, path)}") from error
    return module


def _cause(error: BaseException, path: Path) -> str:
    if isinstance(error, SyntaxError) and error.filename == str(path):
        line, text = error.lineno, error.msg
    else:
        frames = traceback.extract_tb(error.__traceback__)
        line = next((frame.lineno for frame in reversed(frames) if frame.filename == str(path)), None)
        text = str(error)
    return f"{f' on line {line}' if line else ''}: {type(error).__name__}{f': {text}' if text else ''}"


def _is_public_function(value: object, module: ModuleType) -> bool:
    return inspect.isfunction(value) and value.__module__ == module.__name__ and value.__name__[0] != "_"


def _takes_a_view(bot: object) -> bool:
    try:
        inspect.signature(cast(Bot, bot)).bind(None)
    except TypeError:
        return False
    except ValueError:
        pass  # Some compiled functions have no signature to check.
    return True
