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

from p2pdomino.faces.tty import Terminal
from p2pdomino.screens.home import Home

if TYPE_CHECKING:
    from p2pdomino.faces.terminal.app import App
    from p2pdomino.i18n.translator import Translator
    from p2pdomino.net.connection import Connection
    from p2pdomino.net.signals import TableFactory
    from p2pdomino.node.replay import Frame

Role = Literal["play", "wait", "watch"]
Joining = Callable[[str, str | None, Role], AbstractAsyncContextManager["Connection"]]
"""Takes an address, a password, and what to do at a table that has no seat."""
Flow = Callable[["App"], Awaitable[None]]


def start(*, plain: bool, ascii: bool, translator: Translator) -> None:
    """Offer to play against bots, host, find a table, resume or replay."""
    home = Home(translator)
    _run(
        Terminal.found(plain=plain, ascii=ascii), translator, lambda way: way.start(home), home, nameless=True
    )


def sit(opening: TableFactory, *, plain: bool, ascii: bool, translator: Translator, nameless: bool) -> None:
    """Stay at the table that `opening` opens until the player leaves. `nameless`: no name was given."""
    _run(
        Terminal.found(plain=plain, ascii=ascii), translator, lambda way: way.sit(opening), nameless=nameless
    )


def join(
    address: str | None, opening: Joining, *, plain: bool, ascii: bool, translator: Translator, nameless: bool
) -> None:
    """Sit at `address`, or at a table picked from those on the LAN. Asks for a password if one is needed."""
    terminal = Terminal.found(plain=plain, ascii=ascii)
    _run(terminal, translator, lambda way: way.join(address, opening), nameless=nameless)


def replay(frames: Sequence[Frame], *, plain: bool, ascii: bool, translator: Translator) -> None:
    """Step through a match. With no terminal to take keys from, print all of it."""
    terminal = Terminal.found(plain=plain, ascii=ascii)
    if terminal.typed and sys.stdout.isatty():
        _run(terminal, translator, lambda way: way.replay(frames))
    else:
        from p2pdomino.faces.plain.replay import tell_match

        tell_match(terminal, translator, frames)


def learn(game: str, *, plain: bool, ascii: bool, translator: Translator) -> None:
    _run(Terminal.found(plain=plain, ascii=ascii), translator, lambda way: way.learn(game))


def _run(
    terminal: Terminal,
    translator: Translator,
    flow: Flow,
    home: Home | None = None,
    *,
    nameless: bool = False,
) -> None:
    async def introduced(way: App) -> None:
        if not (nameless and terminal.typed and sys.stdout.isatty()) or await way.introduce():
            await flow(way)

    if terminal.plain:
        from p2pdomino.faces.plain import way

        way.run(terminal, translator, introduced)
    else:
        from p2pdomino.faces.terminal import fullscreen

        fullscreen.run(terminal, translator, introduced, home)
