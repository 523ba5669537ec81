"""Reading a rules file as people save it.

The format is flat TOML, and that is what `Rules.to_toml` writes. It is read a line at a time rather than with
tomllib, because files come from Notepad and word processors: with any of their encodings, curly quotes, bare
words, or a colon for the equals sign. What could mean two things is refused, with its line number.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from os import PathLike, fspath
from pathlib import Path
from typing import TypeVar
from unicodedata import normalize

from p2pdomino.errors import BadInput
from p2pdomino.i18n import Text, phrase, sentences
from p2pdomino.i18n.values import cause, inert, quoted
from p2pdomino.rules.game import Game
from p2pdomino.rules.games import find_game, find_rule, find_variant
from p2pdomino.rules.house import QUOTES, House, Value, folded, spelt, suggestion, unquoted
from p2pdomino.rules.text_files import decoded

Made = TypeVar("Made")

_LARGEST = 64 * 1024
_LONGEST_LINE = 200
_DOCUMENTS = (b"PK\3\4", b"{\\rtf", b"%PDF")
_NOT_TEXT = phrase("This is not a text file. Save the rules as plain text.")
_NOT_A_RULE = phrase("{given} is not a rule. Write one a line, as hand_size = 6.")
# UTF-16 without a byte-order mark comes out as its ASCII, with a NUL beside each letter.
_INVISIBLE = dict.fromkeys(map(ord, "\0\ufeff\u200b\u200e\u200f\u2060\u00ad\x1a"))
_COMMENT = re.compile(r"#|//|^\s*;")
_DECORATION = re.compile(r"\[\s*(house|rules|house.?rules|p2pdomino)\s*\]|-{3,}|```\w*", re.IGNORECASE)
_ENTRY = re.compile(r"([^=:]+)[=:]([^=:]+?)[,;]?")


_Entry = tuple[int, str, str]  # its line, name and value


def read_rules(path: str | PathLike[str], game: str | None, make: Callable[[Game, House], Made]) -> Made:
    asked = None if game is None else find_game(game)
    with _errors_in(inert(fspath(path))):
        entries = list(_entries(decoded(_contents(path))))
        definition = _game(entries, asked)
        house: dict[str, Value] = {}
        for line, name, text in entries:
            if folded(name) != "game":
                with _on_line(line):
                    rule = find_rule(definition, name)
                    value = rule.read(text)
                    if house.setdefault(rule.name, value) != value:
                        twice = phrase("{rule} is already set to {value}. Keep one.")
                        raise BadInput(twice.format(rule=rule.name, value=spelt(house[rule.name])))
        for called in (game, *(text for _, name, text in entries if folded(name) == "game")):
            house = {**find_variant(called), **house}
        return make(definition, house)


@contextmanager
def _errors_in(place: Text) -> Iterator[None]:
    """Put the file or the line in front of any BadInput's message."""
    try:
        yield
    except BadInput as error:
        raise BadInput(phrase("{place}: {problem}", place=place, problem=error.phrase)) from None


def _on_line(number: int) -> AbstractContextManager[None]:
    return _errors_in(phrase("line {number}", number=number))


def _contents(path: str | PathLike[str]) -> bytes:
    try:
        with Path(path).open("rb") as file:
            contents = file.read(_LARGEST + 1)
    except OSError as error:
        raise BadInput(phrase("The rules file cannot be read ({cause}).", cause=cause(error))) from None
    except ValueError:
        raise BadInput(phrase("That cannot be the name of a file.")) from None
    if len(contents) > _LARGEST:
        raise BadInput(phrase("This is too large to be a rules file."))
    if contents.startswith(_DOCUMENTS):
        raise BadInput(_NOT_TEXT)
    return contents


def _entries(text: str) -> Iterator[_Entry]:
    for number, whole in enumerate(re.split(r"\r*\n|\r", text.translate(_INVISIBLE)), start=1):
        line = _COMMENT.split(normalize("NFKC", whole), maxsplit=1)[0].strip()
        if not line or _DECORATION.fullmatch(line):
            continue
        found = _ENTRY.fullmatch(line) if len(line) <= _LONGEST_LINE else None
        if found is None or not all(map(_well_quoted, found.groups())):
            with _on_line(number):
                raise BadInput(_NOT_TEXT if "\0" in text else _NOT_A_RULE.format(given=quoted(line)))
        yield number, unquoted(found[1]), unquoted(found[2])


def _well_quoted(text: str) -> bool:
    """A quote that is never closed may be all that is left of a longer value."""
    text = text.strip()
    return bool(text) and (text[0] in QUOTES) == (text[-1] in QUOTES)


def _game(entries: list[_Entry], asked: Game | None) -> Game:
    game = asked
    for line, name, text in entries:
        with _on_line(line):
            if folded(name) == "game":
                named = find_game(text)
                if game is not None and named is not game:
                    other = phrase("These rules are for {named}, but the game is already {game}.")
                    raise BadInput(other.format(named=named.name, game=game.name))
                game = named
            elif hint := suggestion(name, ["game"]):
                raise BadInput(sentences(phrase("There is no setting {given}.", given=quoted(name)), hint))
    if game is None:
        raise BadInput(phrase('The file names no game. Add a line such as game = "classic".'))
    return game
