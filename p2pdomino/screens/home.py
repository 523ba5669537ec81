"""The start screen's first menu. It imports nothing heavy, since it is drawn before all else is loaded."""

from __future__ import annotations

import time
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Literal

from p2pdomino.i18n import Text, phrase, sentences
from p2pdomino.i18n.languages import LANGUAGES
from p2pdomino.i18n.translator import ENGLISH, Translator
from p2pdomino.screens.menu import Item, Menu

if TYPE_CHECKING:
    from contextlib import AbstractAsyncContextManager
    from pathlib import Path

    from p2pdomino.client.intents import Learn
    from p2pdomino.faces.terminal import Role
    from p2pdomino.net.connection import Connection
    from p2pdomino.net.signals import ConnectionFactory
    from p2pdomino.store.unfinished import Between, Unfinished

    Answer = ConnectionFactory | Learn | Path | Literal["find", "quit"]
    """A path is a record to replay."""

_A_MOMENT = 600


class Home:
    def __init__(self, translator: Translator = ENGLISH) -> None:
        self.translator = translator
        self.answer: Answer | None = None
        self.name: str | None = None
        """Only a name that the player chose."""
        self._login = ""
        self._unfinished: Unfinished | None = None
        self._between: Between | None = None
        self._others_wait = False
        """That match has other people in it and was left a moment ago, so it comes first."""
        self._several = self._has_played = False

    def load(self) -> None:
        """Fill in what needs the disk."""
        from p2pdomino.store.files import written_at
        from p2pdomino.store.home import home, login_name, saved_name
        from p2pdomino.store.unfinished import all_unfinished, latest_unfinished, rooms_between

        self.name = self.name or saved_name()
        self._login = _cleaned(login_name())
        self._unfinished = match = latest_unfinished()
        self._between = next(iter(rooms_between()), None)
        self._others_wait = bool(
            match and match.people > 1 and time.time() - written_at(match.path) < _A_MOMENT
        )
        self._several = bool(match and any(other.path != match.path for other in all_unfinished()))
        with suppress(OSError):
            self._has_played = bool(match) or any((home() / "records").glob("*.domino"))

    def menu(self) -> Menu:
        return Menu(
            "p2pdomino", self._items, lambda: phrase("Dominoes, with a deal that nobody has to trust.")
        )

    def joining(
        self, address: str, password: str | None, role: Role
    ) -> AbstractAsyncContextManager[Connection]:
        from p2pdomino.net.connector import IN_PERSON

        return IN_PERSON.connect(
            address, name=self.name, password=password, watch=role == "watch", wait_for_seat=role == "wait"
        )

    def _items(self) -> list[Item]:
        resume = [self._resume_item(self._unfinished)] if self._unfinished else []
        resume += [self._reopen_item(self._between)] if self._between else []
        name = self.name or self._login
        called = phrase("They will see you as {name}.", name=name) if self.name else None
        host = sentences(phrase("Friends on your network can then join you."), called)
        find = sentences(phrase("Join friends who are playing."), called)
        mine = phrase("Resume an unfinished match, or replay any other.")
        return [
            *resume * self._others_wait,
            Item(
                phrase("Play against bots"),
                phrase("Pick a game and play it now."),
                choose=partial(self._games, False),
            ),
            Item(phrase("Host a table"), host, choose=partial(self._games, True)),
            Item(phrase("Find a table"), find, choose=partial(self._answer, "find")),
            *resume * (not self._others_wait),
            *([Item(phrase("My matches"), mine, choose=self._matches)] * self._has_played),
            Item(phrase("Learn to play"), phrase("A short lesson for each game."), choose=self._lessons),
            Item(phrase("Your name"), phrase("What the others will call you."), name, write=self._rename),
            Item(
                phrase("Language"),
                phrase("Everybody at a table reads their own."),
                self.translator.language,
                options=LANGUAGES,
                write=self._set_language,
            ),
            Item(phrase("Quit"), choose=partial(self._answer, "quit")),
        ]

    def _lessons(self) -> Menu:
        from p2pdomino.screens.learning import lessons_menu

        return lessons_menu(self._answer)

    def _matches(self) -> Menu:
        from p2pdomino.screens.matches import matches_menu

        return matches_menu(self._answer)

    def _resume_item(self, found: Unfinished) -> Item:
        from p2pdomino.screens.matches import resume_item

        item = resume_item(found, self._answer)
        if self._several:
            return Item(item.label, phrase("You have several: pick one."), choose=self._matches)
        return item

    def _reopen_item(self, found: Between) -> Item:
        from p2pdomino.screens.matches import reopen_item

        return reopen_item(found, self._answer)

    def _games(self, hosting: bool) -> Menu:
        from p2pdomino.screens.setup import NewTable, games_menu

        return games_menu(
            lambda rules, players: NewTable(rules, hosting, self.name, self._answer, players - 1)
        )

    def _rename(self, name: str) -> Text:
        """The name is kept for the next time."""
        from p2pdomino.i18n.values import cause
        from p2pdomino.store.home import save_name

        if not (name := _cleaned(name)):
            return ""
        self.name = name
        try:
            save_name(name)
        except OSError as error:
            unkept = phrase("That is your name for now. It could not be kept for next time: {cause}.")
            return unkept.format(cause=cause(error))
        return ""

    def _set_language(self, language: str) -> None:
        from p2pdomino.store.language import save_language

        self.translator = Translator(language)
        save_language(language)

    def _answer(self, answer: Answer) -> None:
        self.answer = answer


def _cleaned(name: str) -> str:
    from p2pdomino.wire.limits import NAME_LENGTH
    from p2pdomino.wire.text import clean

    return clean(name, NAME_LENGTH)
