"""The way into the full screen. It shows its first page before the rest is even imported."""

from __future__ import annotations

from typing import TYPE_CHECKING

from p2pdomino.faces.terminal.pages.menus import Menus
from p2pdomino.faces.terminal.pages.page import MessagePage
from p2pdomino.faces.terminal.window import Window
from p2pdomino.i18n import phrase
from p2pdomino.store.home import saved_name

if TYPE_CHECKING:
    from p2pdomino.faces.terminal import Flow
    from p2pdomino.faces.tty import Terminal
    from p2pdomino.i18n.translator import Translator
    from p2pdomino.screens.home import Home


def run(terminal: Terminal, translator: Translator, flow: Flow, home: Home | None) -> None:
    front = Menus(home.menu(), lambda: home.answer is not None, banner=True) if home else None
    # A first run begins with a question, which must not snatch the menu away.
    first = front if front and saved_name() else MessagePage(phrase("One moment…"))
    window = Window(terminal, first, lambda: home.translator if home else translator)

    async def main() -> None:
        from p2pdomino.faces.terminal.pages.way import TerminalApp

        await flow(TerminalApp(window, front))

    window.run(main)
