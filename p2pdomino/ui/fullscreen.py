"""The way into the full screen. It shows its first page before the rest is even imported."""

from __future__ import annotations

from typing import TYPE_CHECKING

from p2pdomino.ui.pages.menus import Menus
from p2pdomino.ui.pages.page import Message
from p2pdomino.ui.window import Window

if TYPE_CHECKING:
    from p2pdomino.ui import Course
    from p2pdomino.ui.home import Home
    from p2pdomino.ui.terminal import Terminal


def run(terminal: Terminal, course: Course, home: Home | None) -> None:
    front = Menus(home.menu(), lambda: home.answer is not None, banner=True) if home else None
    window = Window(terminal, front or Message("One moment…"))

    async def main() -> None:
        from p2pdomino.ui.pages.visit import ScreenVisit

        await course(ScreenVisit(window, front))

    window.run(main)
