"""The ways to a lesson: its menu, and the offer on a first run."""

from collections.abc import Callable
from functools import partial

from p2pdomino.client.intents import Learn
from p2pdomino.client.practice import notes as say
from p2pdomino.client.practice.lessons import contents
from p2pdomino.i18n import phrase
from p2pdomino.screens.menu import Item, Menu


def lessons_menu(answer: Callable[[Learn], None]) -> Menu:
    items = [Item(title, about, choose=partial(answer, Learn(game))) for game, title, about in contents()]
    return Menu(say.TITLE, lambda: items)


def offer(answer: Callable[[bool], None]) -> Menu:
    later = phrase("The lessons are always on the start screen.")
    items = [
        Item(phrase("No, I know how to play"), later, choose=partial(answer, False)),
        Item(say.TEACH_ME, say.BASICS[1], choose=partial(answer, True)),
    ]
    return Menu("p2pdomino", lambda: items, lambda: say.NEW)
