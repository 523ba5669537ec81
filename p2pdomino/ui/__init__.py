"""The terminal interface: a full screen, and a plain mode that is a whole game line by line.

Each function picks its mode, restores the terminal however it ends, and lets `DominoError` out.
Imports wait until they are needed: the plain mode never loads prompt_toolkit, and the start screen is
drawn before trio and the network are loaded.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager
from typing import TYPE_CHECKING

from p2pdomino.ui.terminal import Terminal

if TYPE_CHECKING:
    from p2pdomino.net.connection import Connection
    from p2pdomino.table.replay import Frame

Opening = Callable[[], AbstractAsyncContextManager["Connection"]]
Joining = Callable[[str, str | None], AbstractAsyncContextManager["Connection"]]


def start(*, plain: bool, ascii: bool) -> None:
    """Offer to play against bots, host, find a table or resume."""
    terminal = Terminal.found(plain=plain, ascii=ascii)
    if terminal.plain:
        from p2pdomino.ui.plain import visits

        visits.start(terminal)
    else:
        from p2pdomino.ui import fullscreen

        fullscreen.start(terminal)


def sit(opening: Opening, *, plain: bool, ascii: bool) -> None:
    """Stay at the table that `opening` opens until the player leaves."""
    terminal = Terminal.found(plain=plain, ascii=ascii)
    if terminal.plain:
        from p2pdomino.ui.plain import visits

        visits.sit(terminal, opening)
    else:
        from p2pdomino.ui import fullscreen

        fullscreen.sit(terminal, opening)


def join(address: str | None, opening: Joining, *, plain: bool, ascii: bool) -> None:
    """Sit at `address`, or at a table picked from those on the LAN. Asks for a password if one is needed."""
    terminal = Terminal.found(plain=plain, ascii=ascii)
    if terminal.plain:
        from p2pdomino.ui.plain import visits

        visits.join(terminal, address, opening)
    else:
        from p2pdomino.ui import fullscreen

        fullscreen.join(terminal, address, opening)


def replay(frames: Sequence[Frame], *, plain: bool, ascii: bool) -> None:
    """Step through a match. With no terminal to take keys from, print all of it."""
    terminal = Terminal.found(plain=plain, ascii=ascii)
    if terminal.plain:
        from p2pdomino.ui.plain.replay import tell_match

        tell_match(terminal, frames)
    else:
        from p2pdomino.ui import fullscreen

        fullscreen.replay(terminal, frames)
