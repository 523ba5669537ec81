"""Notices that a host sends outside the record.

One class is all of a notice: its message, and its sentence. Only seats and names travel, so each guest words
it in its own language, and a host cannot choose the words.
"""

from collections.abc import Sequence
from typing import ClassVar, Literal, NamedTuple

from p2pdomino.i18n import Phrase, phrase
from p2pdomino.wire.fields import Seat, Word
from p2pdomino.wire.frames import Message
from p2pdomino.wire.text import seat_name


class Worded(NamedTuple):
    """The arguments of the `Notice` event."""

    code: str
    message: Phrase
    seat: int | None = None
    name: str | None = None


class HostNotice(Message, frozen=True):
    audience: ClassVar[Literal["all", "not scripts", "not pages"]] = "all"
    """Who is told, at a guest that gets it."""

    def worded(self, names: Sequence[str]) -> Worded:
        """`names` go by seat. A notice that raises `IndexError` is dropped."""
        raise NotImplementedError


class Hint(HostNotice, frozen=True, tag="hint"):
    seat: Seat

    def worded(self, names: Sequence[str]) -> Worded:
        return Worded("hint", phrase("{name} took a hint.", name=names[self.seat]), self.seat)


class Watching(HostNotice, frozen=True, tag="watching"):
    audience = "not scripts"
    name: Word

    def worded(self, names: Sequence[str]) -> Worded:
        name = seat_name(self.name, names)
        return Worded("watcher", phrase("{name} is watching.", name=name), name=name)


class Apart(HostNotice, frozen=True, tag="apart"):
    audience = "not pages"
    heir: Seat

    def worded(self, names: Sequence[str]) -> Worded:
        advice = phrase(
            "The table goes to {name}, who is on another network than you. Join that one to play on."
        )
        return Worded("other_network", advice.format(name=names[self.heir]), self.heir)
