"""Choosing a game and its house rules, for a table of bots or of friends."""

import re
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from p2pdomino.bots.levels import USUAL
from p2pdomino.errors import BadInput, NotAdmitted
from p2pdomino.net.connection import Connection
from p2pdomino.net.leaving import Opening
from p2pdomino.net.opening import host
from p2pdomino.rules import GAMES, HouseRule, Rules, house_rules, summary
from p2pdomino.rules.phrases import span
from p2pdomino.store.files import shown
from p2pdomino.store.home import home
from p2pdomino.ui.menu import Item, Menu
from p2pdomino.ui.words import DEALS, OFFERED_LEVELS, house_value, promise
from p2pdomino.wire.text import clean

_CLOCKS = {"none": None, **{f"{seconds} seconds": seconds for seconds in (15, 30, 60, 120)}}
_FILE_NAME_LENGTH = 40


def games_menu(hosting: bool, name: str | None, answer: Callable[[Opening], None]) -> Menu:
    def item(label: str, note: str, rules: Rules) -> Item:
        return Item(label, note, f"{span(rules.players)} players", Setup(rules, hosting, name, answer).menu)

    @cache
    def saved(path: Path) -> Item:
        label = clean(path.stem, _FILE_NAME_LENGTH)
        try:
            rules = Rules.load(path)
        except BadInput as error:
            return Item(label, str(error), "cannot be read", lambda: None)
        return item(label, f"{summary(rules)}.", rules)

    def items() -> list[Item]:
        files = enumerate(sorted((home() / "rules").glob("*.toml")))
        return [*games, *(replace(saved(path), heading="" if n else "Saved rules") for n, path in files)]

    games = [item(rules.title, rules.pitch, rules) for rules in map(Rules.named, GAMES)]
    return Menu("Choose a game", items, lambda: "Which game?")


class Setup:
    def __init__(
        self, rules: Rules, hosting: bool, name: str | None, answer: Callable[[Opening], None]
    ) -> None:
        self._rules = rules
        self._hosting = hosting
        self._name = name
        self._answer = answer
        self._bots = 1
        self._level = USUAL
        self._sealed = False
        self._password = ""
        self._clock = "none"

    def menu(self) -> Menu:
        return Menu(self._rules.title, self._items, lambda: f"{self._rules.title}: {self._rules.pitch}")

    @property
    def _opponents(self) -> int:
        """As many as were asked for, or the nearest number that the house rules allow."""
        return min((players - 1 for players in self._rules.players), key=lambda bots: abs(bots - self._bots))

    def _items(self) -> list[Item]:
        go = Item(
            "Open the table" if self._hosting else "Start playing",
            f"{summary(self._rules)}.",
            choose=self._go,
        )
        rules = [
            self._rule_item(rule, first=not index) for index, rule in enumerate(house_rules(self._rules))
        ]
        save = Item(
            "Save these rules", "Type a name. They will then be in the list of games.", write=self._save
        )
        first, *others = self._table_items() if self._hosting else self._bot_items()
        return [go, replace(first, heading="The table"), *others, *rules, save]

    def _bot_items(self) -> list[Item]:
        counts = tuple(str(players - 1) for players in self._rules.players)
        return [
            Item(
                "Bots",
                "How many bots sit down with you.",
                str(self._opponents),
                options=counts,
                write=self._set_bots,
            ),
            Item(
                "Their level",
                "From easy to strong.",
                self._level,
                options=OFFERED_LEVELS,
                write=self._set_level,
            ),
        ]

    def _table_items(self) -> list[Item]:
        password = "set" if self._password else "none"
        about_clock = "A move is made for a player who runs out of time."
        return [
            Item("Deal", promise(self._sealed), DEALS[self._sealed], options=DEALS, write=self._set_deal),
            Item(
                "Password", "Friends must type it to get in.", password, write=self._set_password, secret=True
            ),
            Item("Turn clock", about_clock, self._clock, options=tuple(_CLOCKS), write=self._set_clock),
        ]

    def _rule_item(self, rule: HouseRule, *, first: bool) -> Item:
        values = {house_value(choice): choice for choice in rule.choices}

        def write(text: str) -> None:
            self._rules = self._rules.changed(**{rule.name: values.get(text, text)})

        return Item(
            str(rule.label),
            str(rule.help),
            house_value(rule.value),
            options=tuple(values),
            write=write,
            numeric=bool(rule.numbers),
            changed=rule.value != rule.default,
            heading="House rules" * first,
        )

    def _set_bots(self, count: str) -> None:
        self._bots = int(count)

    def _set_level(self, level: str) -> None:
        self._level = level

    def _set_deal(self, deal: str) -> None:
        self._sealed = deal == "sealed"

    def _set_password(self, password: str) -> None:
        self._password = password

    def _set_clock(self, clock: str) -> None:
        self._clock = clock

    def _save(self, name: str) -> str:
        path = save_rules(self._rules, name)
        return f"Saved. {path.stem} is now in the list of games, and in {shown(path)}"

    def _go(self) -> None:
        table = partial(
            _host_on_a_free_port if self._hosting else host, self._rules, name=self._name, _person=True
        )
        if self._hosting:
            clock, password = _CLOCKS[self._clock], self._password or None
            self._answer(partial(table, sealed=self._sealed, password=password, turn_seconds=clock))
        else:
            bots = [self._level] * self._opponents
            self._answer(partial(table, bots=bots, players=len(bots) + 1, bind="127.0.0.1", port=0))


@asynccontextmanager
async def _host_on_a_free_port(rules: Rules, **terms: Any) -> AsyncIterator[Connection]:
    """The start screen has no flags, so when the usual port is busy it takes any other."""
    async with AsyncExitStack() as stack:
        try:
            connection = await stack.enter_async_context(host(rules, **terms))
        except NotAdmitted:
            connection = await stack.enter_async_context(host(rules, port=0, **terms))
        yield connection


def save_rules(rules: Rules, name: str) -> Path:
    """Write a rules file into the data folder. A file that is there already is never replaced."""
    stem = clean(name, _FILE_NAME_LENGTH).removesuffix(".toml") or rules.game
    if not re.fullmatch(r"\w[\w '-]*", stem):
        raise BadInput("A name for rules can have letters, digits, spaces and dashes.")
    path = home() / "rules" / f"{stem}.toml"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists():
            raise BadInput(f"There are saved rules called {stem} already. Type another name.")
        with path.open("x", encoding="utf-8") as file:
            file.write(rules.to_toml())
    except OSError as error:
        raise BadInput(f"The rules could not be saved in {path.parent}: {error.strerror}.") from None
    return path
