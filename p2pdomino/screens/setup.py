"""Choosing a game and its house rules, for a table of bots or of friends."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from p2pdomino.bots.levels import USUAL
from p2pdomino.client.intents import OFFERED_LEVELS
from p2pdomino.client.narration import terms
from p2pdomino.client.narration.table import hint_term, level_name, promise
from p2pdomino.errors import BadInput, NotAdmitted
from p2pdomino.faces.web import WebOptions, with_phones
from p2pdomino.i18n import Phrase, Text, joined, phrase
from p2pdomino.i18n.values import span
from p2pdomino.net.connection import Connection
from p2pdomino.net.connector import IN_PERSON
from p2pdomino.net.signals import ConnectionFactory
from p2pdomino.node.table_state import TableState
from p2pdomino.rules import GROUPS, HouseRule, Rules, house_rules, summary
from p2pdomino.rules.house import spoken
from p2pdomino.screens.menu import Item, Menu
from p2pdomino.store.files import shown
from p2pdomino.store.saved_rules import FILE_NAME_LENGTH, rules_files, save_rules
from p2pdomino.wire import commands
from p2pdomino.wire.text import clean

_CLOCKS = {str(seconds or "none"): terms.clock(seconds) for seconds in terms.CLOCKS}
_DEALS = {"standard": terms.DEALS[False], "sealed": terms.DEALS[True]}
_HINTS = {"on": terms.HINTS[True], "off": terms.HINTS[False]}
_PHONES = {"off": phrase("no", context="phones"), "on": phrase("yes", context="phones")}
_COUNTS = {str(count): str(count) for count in range(2, 9)}


def games_menu(setup_for: Callable[[Rules, int], "Setup"], players: int = 2) -> Menu:
    def count(typed: str) -> None:
        nonlocal players
        players = int(typed)

    def dial() -> Item:
        marks = phrase("✓ marks the games for that many.")
        return Item(phrase("Players", context="how many"), marks, str(players), options=_COUNTS, write=count)

    setup = cache(setup_for)

    def item(label: Text, note: Text, rules: Rules) -> Item:
        seats = phrase("{numbers} players", numbers=span(rules.players))
        marked = joined((seats, "✓"), " ") if players in rules.players else seats
        return Item(label, note, marked, setup(rules, players).menu)

    @cache
    def saved(path: Path, _players: int) -> Item:
        label = clean(path.stem, FILE_NAME_LENGTH)
        try:
            rules = Rules.load(path)
        except BadInput as error:
            return Item(label, error.phrase, phrase("cannot be read"), lambda: None)
        return item(label, _summed_up(rules), rules)

    def items() -> list[Item]:
        groups = {
            heading: [item(rules.title_phrase, rules.pitch_phrase, rules) for rules in usual]
            for heading, usual in games.items()
        }
        groups[phrase("Saved rules")] = [saved(path, players) for path in rules_files()]
        return [
            replace(each, heading="" if place else heading)
            for heading, group in groups.items()
            for place, each in enumerate(group)
        ]

    games = {heading: list(map(Rules.named, names)) for heading, names in GROUPS.items()}
    return Menu(phrase("Choose a game"), items, lambda: phrase("Which game?"), dial)


def _summed_up(rules: Rules) -> Phrase:
    return joined((summary(rules), "."), "")


class Setup(ABC):
    """One game's house rules, and the terms of a table."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._sealed, self._hints, self._clock = False, True, "none"

    @abstractmethod
    def _main(self) -> Item: ...

    @abstractmethod
    def _of_the_table(self) -> list[Item]: ...

    def menu(self) -> Menu:
        title = self._rules.title_phrase
        return Menu(title, self._items, lambda: joined((title, self._rules.pitch_phrase), ": "))

    @property
    def _seconds(self) -> float:
        return 0 if self._clock == "none" else float(self._clock)

    def _items(self) -> list[Item]:
        rules = [
            self._rule_item(rule, first=not index) for index, rule in enumerate(house_rules(self._rules))
        ]
        save = Item(
            phrase("Save these rules"),
            phrase("Type a name. They will then be in the list of games."),
            write=self._save,
        )
        first, *others = self._of_the_table()
        return [self._main(), replace(first, heading=terms.THE_TABLE), *others, *rules, save]

    def _table_items(self) -> list[Item]:
        deal = "sealed" if self._sealed else "standard"
        return [
            Item(terms.DEAL, promise(self._sealed), deal, options=_DEALS, write=self._set_deal),
            Item(terms.CLOCK, terms.ABOUT_CLOCK, self._clock, options=_CLOCKS, write=self._set_clock),
            Item(
                terms.HINT,
                hint_term(self._hints),
                "on" if self._hints else "off",
                options=_HINTS,
                write=self._set_hints,
            ),
        ]

    def _rule_item(self, rule: HouseRule, *, first: bool) -> Item:
        values = {str(choice): choice for choice in rule.choices}

        def write(text: str) -> None:
            self._rules = self._rules.changed(**{rule.name: values.get(text, text)})

        return Item(
            rule.label,
            rule.help,
            str(rule.value),
            options={key: spoken(choice) for key, choice in values.items()},
            write=write,
            numeric=bool(rule.numbers),
            changed=rule.value != rule.default,
            heading=phrase("House rules") if first else "",
        )

    def _set_deal(self, deal: str) -> None:
        self._sealed = deal == "sealed"

    def _set_hints(self, hints: str) -> None:
        self._hints = hints == "on"

    def _set_clock(self, clock: str) -> None:
        self._clock = clock

    def _save(self, name: str) -> Phrase:
        path = save_rules(self._rules, name)
        saved = phrase("Saved. {name} is now in the list of games, and in {path}")
        return saved.format(name=path.stem, path=shown(path))


class NewTable(Setup):
    def __init__(
        self,
        rules: Rules,
        hosting: bool,
        name: str | None,
        answer: Callable[[ConnectionFactory], None],
        bots: int = 1,
    ) -> None:
        super().__init__(rules)
        self._hosting, self._name, self._answer = hosting, name, answer
        self._bots, self._level, self._password, self._phones = bots, USUAL, "", False

    @property
    def _opponents(self) -> int:
        """As many as were asked for, or the nearest number that the house rules allow."""
        return min((players - 1 for players in self._rules.players), key=lambda bots: abs(bots - self._bots))

    def _main(self) -> Item:
        label = phrase("Open the table") if self._hosting else phrase("Start playing")
        return Item(label, _summed_up(self._rules), choose=self._go)

    def _of_the_table(self) -> list[Item]:
        if not self._hosting:
            return self._bot_items()
        deal, *others = self._table_items()
        password = Item(
            phrase("Password"),
            phrase("Friends must type it to get in."),
            phrase("set", context="password") if self._password else terms.NONE,
            write=self._set_password,
            secret=True,
        )
        phones = Item(
            phrase("Phones"),
            phrase("Guests scan a code and play in their browser. A television can show the table."),
            "on" if self._phones else "off",
            options=_PHONES,
            write=self._set_phones,
        )
        return [deal, password, *others, phones]

    def _bot_items(self) -> list[Item]:
        counts = {str(players - 1): str(players - 1) for players in self._rules.players}
        return [
            Item(
                phrase("Bots"),
                phrase("How many bots sit down with you."),
                str(self._opponents),
                options=counts,
                write=self._set_bots,
            ),
            Item(
                phrase("Their level"),
                phrase("From easy to master."),
                self._level,
                options={level: level_name(level) for level in OFFERED_LEVELS},
                write=self._set_level,
            ),
        ]

    def _set_bots(self, count: str) -> None:
        self._bots = int(count)

    def _set_level(self, level: str) -> None:
        self._level = level

    def _set_phones(self, phones: str) -> None:
        self._phones = phones == "on"

    def _set_password(self, password: str) -> None:
        self._password = password

    def _go(self) -> None:
        table = partial(
            _host_on_a_free_port if self._hosting else IN_PERSON.host, self._rules, name=self._name
        )
        if self._hosting:
            clock, password = self._seconds or None, self._password or None
            table = partial(
                table, sealed=self._sealed, password=password, turn_seconds=clock, hints=self._hints
            )
            self._answer(with_phones(table, WebOptions(asked=True)) if self._phones else table)
        else:
            bots = [self._level] * self._opponents
            self._answer(partial(table, bots=bots, players=len(bots) + 1, bind="127.0.0.1", port=0))


class Changing(Setup):
    """For a table that is open."""

    def __init__(
        self, scene: TableState, answer: Callable[[commands.Change], None], rules: Rules | None = None
    ) -> None:
        super().__init__(rules or scene.rules)
        self._scene, self._answer, self._picked = scene, answer, rules is not None
        self._sealed, self._hints = scene.sealed, scene.hints
        self._clock = f"{scene.turn_seconds:g}" if scene.turn_seconds else "none"

    def _main(self) -> Item:
        return Item(phrase("Use these rules"), _summed_up(self._rules), choose=self._go)

    def _of_the_table(self) -> list[Item]:
        another = Item(phrase("Game"), phrase("Pick another game."), self._rules.title_phrase, self._games)
        return [*[another] * (not self._picked), *self._table_items()]

    def _games(self) -> Menu:
        scene = replace(self._scene, sealed=self._sealed, hints=self._hints, turn_seconds=self._seconds)
        return games_menu(lambda rules, _: Changing(scene, self._answer, rules), max(2, len(scene.players)))

    def _go(self) -> None:
        rules = self._rules
        self._answer(commands.Change(rules.game, rules.house, self._sealed, self._seconds, self._hints))


@asynccontextmanager
async def _host_on_a_free_port(rules: Rules, **options: Any) -> AsyncIterator[Connection]:
    """The start screen has no flags, so when the usual port is busy it takes any other."""
    async with AsyncExitStack() as stack:
        try:
            connection = await stack.enter_async_context(IN_PERSON.host(rules, **options))
        except NotAdmitted:
            connection = await stack.enter_async_context(IN_PERSON.host(rules, port=0, **options))
        yield connection
