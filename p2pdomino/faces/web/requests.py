"""All that a page may send: these few, and the client's own intents."""

import operator
from functools import reduce
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from p2pdomino.client import intents
from p2pdomino.screens.settings import Display

Word = Annotated[str, Meta(max_length=40)]
Value = Annotated[str, Meta(max_length=1000)]
Pixels = Annotated[int, Meta(ge=1, le=20_000)]


class Cloth(Struct, frozen=True):
    """The room for the tiles on the table, in pixels."""

    width: Pixels = 360
    height: Pixels = 400
    half: Annotated[int, Meta(ge=10, le=1000)] = 23
    """The least size at which this player can read half a tile."""
    whole: bool = False
    """The player has asked for the whole table."""


class Look(Struct, frozen=True, tag="look"):
    """How the page is looking at the table. It is always answered, so it also tests the socket."""

    cloth: Cloth = Cloth()
    languages: Annotated[tuple[Word, ...], Meta(max_length=20)] = ()
    display: Display = Display()
    hidden: bool = False
    covered: bool = False
    """The device is shared, and this seat's owner has not asked for their hand."""


class Greeting(Struct, frozen=True, tag="hello"):
    version: Word
    token: Word | None = None
    """From the tab's own memory."""
    saved: Word | None = None
    """From the browser's storage."""
    key: Word | None = None
    """From the link that was opened: the own link's secret, or a code that moves a seat."""
    look: Look = Look()


class Sit(Struct, frozen=True, tag="sit"):
    name: Annotated[str, Meta(max_length=200)] = ""
    password: Annotated[str, Meta(max_length=1000)] = ""
    watch: bool = False
    wait: bool = False
    saved: Word | None = None
    """Another tab of this browser may have sat down meanwhile."""


class Press(Struct, frozen=True, tag="press"):
    """The main button, as it was in this turn, or out of turn."""

    turn: int | None = None
    move: Word | None = None
    """The one that it showed."""
    slam: bool = False


class OpenSheet(Struct, frozen=True, tag="open"):
    name: Word = ""
    """Of a screen to lay over the table; none closes the one that is there."""


class Choose(Struct, frozen=True, tag="choose"):
    id: Word
    """Of a control in the latest frame."""
    value: Value = ""
    typed: Annotated[dict[Word, Value], Meta(max_length=20)] = {}
    """By id, what stands in fields that were not submitted. They are chosen first."""


class Back(Struct, frozen=True, tag="back"):
    pass


OwnRequest = Look | Greeting | Sit | Press | OpenSheet | Choose | Back
Request = OwnRequest | intents.Intent
_DECODER = msgspec.json.Decoder(reduce(operator.or_, intents.FROM_PEOPLE, OwnRequest))


def read(message: bytes) -> Request | None:
    try:
        request: Request = _DECODER.decode(message)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None
    return request
