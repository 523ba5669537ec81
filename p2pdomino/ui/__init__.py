"""The terminal interface: a full screen, and a plain mode that is a whole game line by line.

Each function picks its mode, restores the terminal however it ends, and lets `DominoError` out.
Imports wait until they are needed: the plain mode never loads prompt_toolkit, and the start screen is
drawn before trio and the network are loaded.
"""

from __future__ import annotations

import sys
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager
from typing import TYPE_CHECKING, Literal

from p2pdomino.ui.menus.home import Home
from p2pdomino.ui.terminal import Terminal

if TYPE_CHECKING:
    from p2pdomino.net.connection import Connection
    from p2pdomino.net.leaving import AnyOpening
    from p2pdomino.table.replay import Frame
    from p2pdomino.ui.way import Way
    from p2pdomino.words import Reader

Role = Literal["play", "wait", "watch"]
Joining = Callable[[str, str | None, Role], AbstractAsyncContextManager["Connection"]]
"""Takes an address, a password, and what to do at a table that has no seat."""
Course = Callable[["Way"], Awaitable[None]]


def start(*, plain: bool, ascii: bool, reader: Reader) -> None:
    """Offer to play against bots, host, find a table, resume or replay."""
    home = Home(reader)
    _run(Terminal.found(plain=plain, ascii=ascii), reader, lambda way: way.start(home), home, nameless=True)


def sit(opening: AnyOpening, *, plain: bool, ascii: bool, reader: Reader, nameless: bool) -> None:
    """Stay at the table that `opening` opens until the player leaves. `nameless`: no name was given."""
    _run(Terminal.found(plain=plain, ascii=ascii), reader, lambda way: way.sit(opening), nameless=nameless)


def join(
    address: str | None, opening: Joining, *, plain: bool, ascii: bool, reader: Reader, nameless: bool
) -> None:
    """Sit at `address`, or at a table picked from those on the LAN. Asks for a password if one is needed."""
    terminal = Terminal.found(plain=plain, ascii=ascii)
    _run(terminal, reader, lambda way: way.join(address, opening), nameless=nameless)


def replay(frames: Sequence[Frame], *, plain: bool, ascii: bool, reader: Reader) -> None:
    """Step through a match. With no terminal to take keys from, print all of it."""
    terminal = Terminal.found(plain=plain, ascii=ascii)
    if terminal.typed and sys.stdout.isatty():
        _run(terminal, reader, lambda way: way.replay(frames))
    else:
        from p2pdomino.ui.plain.replay import tell_match

        tell_match(terminal, reader, frames)


def learn(game: str, *, plain: bool, ascii: bool, reader: Reader) -> None:
    _run(Terminal.found(plain=plain, ascii=ascii), reader, lambda way: way.learn(game))


def _run(
    terminal: Terminal, reader: Reader, course: Course, home: Home | None = None, *, nameless: bool = False
) -> None:
    async def introduced(way: Way) -> None:
        if not (nameless and terminal.typed and sys.stdout.isatty()) or await way.introduce():
            await course(way)

    if terminal.plain:
        from p2pdomino.ui.plain import way

        way.run(terminal, reader, introduced)
    else:
        from p2pdomino.ui import fullscreen

        fullscreen.run(terminal, reader, introduced, home)
