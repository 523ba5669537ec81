"""The way into the full screen. It shows its first page before the rest is even imported."""

from __future__ import annotations

from typing import TYPE_CHECKING

from p2pdomino.phrases import phrase
from p2pdomino.store.home import saved_name
from p2pdomino.ui.pages.menus import Menus
from p2pdomino.ui.pages.page import MessagePage
from p2pdomino.ui.window import Window

if TYPE_CHECKING:
    from p2pdomino.ui import Course
    from p2pdomino.ui.menus.home import Home
    from p2pdomino.ui.terminal import Terminal
    from p2pdomino.words import Reader


def run(terminal: Terminal, reader: Reader, course: Course, home: Home | None) -> None:
    front = Menus(home.menu(), lambda: home.answer is not None, banner=True) if home else None
    # A first run begins with a question, which must not snatch the menu away.
    first = front if front and saved_name() else MessagePage(phrase("One moment…"))
    window = Window(terminal, first, lambda: home.reader if home else reader)

    async def main() -> None:
        from p2pdomino.ui.pages.way import ScreenWay

        await course(ScreenWay(window, front))

    window.run(main)
