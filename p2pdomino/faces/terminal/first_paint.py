"""The way into the full screen. It shows its first page before the rest is even imported."""

from __future__ import annotations

from typing import TYPE_CHECKING

from p2pdomino.faces.terminal.pages.page import MessagePage
from p2pdomino.faces.terminal.pages.screen import ScreenPage
from p2pdomino.faces.terminal.window import Window
from p2pdomino.i18n import phrase
from p2pdomino.store.home import saved_name

if TYPE_CHECKING:
    from p2pdomino.faces.app import Flow
    from p2pdomino.faces.tty import Terminal
    from p2pdomino.screens.start.home import Home


def run(terminal: Terminal, home: Home, flow: Flow, *, at_home: bool) -> None:
    front = ScreenPage(home.stack, is_front=True)
    # A first run begins with a question, which must not snatch the start screen away.
    first = front if at_home and saved_name() else MessagePage(phrase("One moment…"))
    window = Window(terminal, first, home)

    async def main() -> None:
        from p2pdomino.faces.terminal.app import TerminalApp

        await flow(TerminalApp(window, home, front))

    window.run(main)
