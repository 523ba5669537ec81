"""Reads the text that names a user's bot: `file.py:name` or `cmd:COMMAND`."""

import shlex
import sys

from p2pdomino.bots import LEVELS
from p2pdomino.errors import BadInput
from p2pdomino.i18n import joined, phrase
from p2pdomino.i18n.values import inert, quoted


def source_of(spec: str) -> list[str] | tuple[str, str]:
    """The words of a command, or a file and a name in it."""
    if spec.startswith("cmd:"):
        return _words(spec)
    # The last colon, since a Windows path has one of its own.
    file, _, name = spec.rpartition(":")
    if file and name.isidentifier():
        return file, name
    if spec.rstrip(":").endswith(".py"):
        raise BadInput(phrase("Name the function too, as in {file}:my_bot.", file=inert(spec.rstrip(":"))))
    unknown = phrase("There is no bot {given}. Choose {levels}, file.py:function or cmd:COMMAND.")
    raise BadInput(unknown.format(given=quoted(spec), levels=joined(LEVELS)))


def _words(spec: str) -> list[str]:
    lexer = shlex.shlex(spec.removeprefix("cmd:"), posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if sys.platform == "win32":
        lexer.escape = ""  # There, a backslash is part of a path.
    try:
        words = list(lexer)
    except ValueError:
        words = []
    if not words or "\0" in spec:
        wrong = phrase("{bot} needs a command with all its quotes closed, as in cmd:./mybot.")
        raise BadInput(wrong.format(bot=inert(spec)))
    return words
