"""The ways into the full screen. Each shows its first page before the rest is even imported."""

from __future__ import annotations

from typing import TYPE_CHECKING

from p2pdomino.ui.pages.page import Message
from p2pdomino.ui.terminal import Terminal
from p2pdomino.ui.window import Window

if TYPE_CHECKING:
    from collections.abc import Sequence

    from p2pdomino.table.replay import Frame
    from p2pdomino.ui import Joining, Opening
    from p2pdomino.ui.visit import Visit


def start(terminal: Terminal) -> None:
    from p2pdomino.ui.home import Home
    from p2pdomino.ui.pages.menus import Menus

    home = Home()
    page = Menus(home.menu(), lambda: home.answer is not None, banner=True)
    window = Window(terminal, page)
    window.run(lambda: _visit(window).start(home, page))


def sit(terminal: Terminal, opening: Opening) -> None:
    window = Window(terminal, Message("Setting up the table…"))
    window.run(lambda: _visit(window).sit(opening))


def join(terminal: Terminal, address: str | None, opening: Joining) -> None:
    window = Window(terminal, Message("Looking for the table…"))
    window.run(lambda: _visit(window).join(address, opening))


def replay(terminal: Terminal, frames: Sequence[Frame]) -> None:
    from p2pdomino.ui.pages.replay import Replay

    page = Replay(frames)
    window = Window(terminal, page)
    window.run(lambda: _visit(window).ask(page))


def _visit(window: Window) -> Visit:
    from p2pdomino.ui.visit import Visit

    return Visit(window)
