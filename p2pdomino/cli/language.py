"""The language of this run. `--language` is found before click starts, since its own words need it."""

import sys
from collections.abc import Sequence
from itertools import takewhile

from p2pdomino.i18n.translator import Translator
from p2pdomino.store.language import preferred


def asked_for(arguments: Sequence[str]) -> str | None:
    """The last `--language CODE` or `--language=CODE`, wherever it stands."""
    asked, words = None, takewhile(lambda word: word != "--", arguments)
    for word in words:
        flag, equals, code = word.partition("=")
        if flag == "--language":
            asked = code if equals else next(words, asked)
    return asked


def translator() -> Translator:
    return preferred(asked_for(sys.argv[1:]))
