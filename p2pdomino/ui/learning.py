"""The ways to a lesson: its menu, and the offer on a first run."""

from collections.abc import Callable
from functools import partial

from p2pdomino.net.leaving import Opening
from p2pdomino.phrases import Phrase, phrase
from p2pdomino.practice.lessons import FIRST_GAME, lesson
from p2pdomino.practice.table import practice_table
from p2pdomino.rules import GAMES, Rules
from p2pdomino.store.home import login_name, saved_name
from p2pdomino.ui.menu import Item, Menu

_BASICS = phrase("The basics"), phrase("Five minutes of play, for somebody who is new to dominoes.")


def opening(game: str | None = None) -> Opening:
    return lambda: practice_table(lesson(game, saved_name() or login_name()), lesson=True)


def lessons_menu(answer: Callable[[Opening], None]) -> Menu:
    def item(game: str, label: Phrase, note: Phrase) -> Item:
        return Item(label, note, choose=partial(answer, opening(game)))

    others = [Rules.named(game) for game in GAMES if game != FIRST_GAME]
    items = [
        item(FIRST_GAME, *_BASICS),
        *(item(each.game, each.title_phrase, each.pitch_phrase) for each in others),
    ]
    return Menu(phrase("Learn to play"), lambda: items)


def offer(answer: Callable[[bool], None]) -> Menu:
    later = phrase("The lessons are always on the start screen.")
    items = [
        Item(phrase("No, I know how to play"), later, choose=partial(answer, False)),
        Item(phrase("Yes, teach me"), _BASICS[1], choose=partial(answer, True)),
    ]
    return Menu("p2pdomino", lambda: items, lambda: phrase("New to dominoes?"))
