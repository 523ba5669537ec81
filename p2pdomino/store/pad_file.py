"""The score pad's file: its rules, its names and every entry, so that undoing outlasts the program."""

from collections.abc import Iterable
from itertools import count
from typing import Literal

import msgspec

from p2pdomino.errors import BadInput
from p2pdomino.i18n import Phrase, phrase
from p2pdomino.i18n.values import cause
from p2pdomino.rules import Rules
from p2pdomino.rules.pad.pad import Entry, Pad
from p2pdomino.store.files import shown, write_private
from p2pdomino.store.home import home
from p2pdomino.wire.text import seat_name


class _Stored(msgspec.Struct):
    format: Literal[1]
    game: str
    rules: dict[str, str | int | bool]
    names: list[str]
    entries: tuple[Entry, ...]


class ChangedElsewhere(BadInput):
    """Another program wrote the file. The `PadFile` has read it again, and the change was not made."""


class PadFile:
    """`pad` is what was stored last, or would have been if the disk had let it."""

    def __init__(self) -> None:
        self.path = home() / "score-pad.json"
        self.pad: Pad | None = None
        self.damage: Phrase | None = None
        self._bytes = self._read()
        self._load()

    def keep(self, pad: Pad) -> Phrase | None:
        """Returns a warning if the disk failed, which does not stop the game."""
        if (found := self._read()) not in (self._bytes, None):
            self._bytes = found
            self._load()
            changed = phrase("The pad was changed in another window. This is how it stands now.")
            raise ChangedElsewhere(self.damage or changed)
        self.pad = pad
        data = msgspec.json.encode(_Stored(1, pad.rules.game, pad.rules.house, [*pad.names], pad.entries))
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_private(self.path, data)
        except OSError as error:
            # It may have failed after the new file was in its place.
            self._bytes = self._read()
            unkept = phrase("The score could not be saved in {file}: {cause}. It is lost if you stop now.")
            return unkept.format(file=shown(self.path), cause=cause(error))
        self._bytes = data
        return None

    def _read(self) -> bytes | None:
        try:
            return self.path.read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise self._out_of_reach(error) from None

    def _load(self) -> None:
        self.damage = None
        if self._bytes is None:
            return
        try:
            stored = msgspec.json.decode(self._bytes.decode("utf-8-sig"), type=_Stored)
            pad = Pad(Rules.named(stored.game, **stored.rules), told_apart(stored.names), stored.entries)
        except (msgspec.DecodeError, UnicodeError, RecursionError, BadInput):
            pad = None
        if pad and not pad.question:
            self.pad = pad
        else:
            self._put_aside()

    def _put_aside(self) -> None:
        names = (self.path.with_suffix(f".{number}.unreadable") for number in count(1))
        try:
            aside = self.path.rename(next(name for name in names if not name.exists()))
        except OSError as error:
            raise self._out_of_reach(error) from None
        damaged = phrase("The score pad's file is damaged or from a newer version. It is kept as {file}")
        self._bytes, self.damage = None, damaged.format(file=shown(aside))

    def _out_of_reach(self, error: OSError) -> BadInput:
        wrong = phrase("The score pad in {file} cannot be opened: {cause}.")
        return BadInput(wrong.format(file=shown(self.path), cause=cause(error)))


def told_apart(names: Iterable[str]) -> list[str]:
    """Names as a table would seat them."""
    seated: list[str] = []
    for name in names:
        seated.append(seat_name(name, seated))
    return seated
