"""The menu over a table: the visit's acts, changing the game, and the question before leaving."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from p2pdomino.client import intents
from p2pdomino.client.acts import Act
from p2pdomino.client.narration import evening
from p2pdomino.client.runner import ClientRunner
from p2pdomino.client.view_model import ViewModel
from p2pdomino.faces.terminal.drawing.chrome import LEAVE
from p2pdomino.faces.terminal.pages.menus import Menus
from p2pdomino.i18n import Phrase, Text, phrase, sentences
from p2pdomino.screens.menu import Item, Menu
from p2pdomino.screens.setup import Changing
from p2pdomino.wire import commands

_LEAVE = phrase("Leave the table")


class TableMenu(Menus):
    """Its rows are those of the moment when it opened, so that none moves from under the cursor."""

    quit_key = LEAVE

    def __init__(self, client: ClientRunner, scene: ViewModel, first: Callable[["TableMenu"], Menu]) -> None:
        self._client, self._scene = client, scene
        self._leaving: Menu | None = None
        super().__init__(first(self), bool)

    @property
    def asks_to_leave(self) -> bool:
        return self._open[-1] is self._leaving

    def acts(self) -> Menu:
        scene = self._scene
        sorts = [act for act in scene.acts if isinstance(act.intent, intents.SortHand)]
        apart = [act for act in scene.acts if act.personal and not act.urgent]
        items = [self._item(act) for act in scene.acts if act not in (*sorts, *apart)]
        saves = sum(isinstance(act.intent, commands.Save) for act in scene.acts)
        items[saves:saves] = self._other_folder()
        if apart and scene.live.runs:
            items.append(Item(*evening.PEOPLE, choose=self._people))
        else:
            items += map(self._item, apart)
        items += map(self._item, sorts)
        if scene.live.runs and scene.live.stage == "lobby":
            note = phrase("Nobody has to join again.")
            items.append(Item(phrase("Change the game"), note, choose=self.terms))
        leave = self.leaving if scene.leaving else partial(self._do, intents.LeaveTable())
        items = [*items, self._back(), Item(_LEAVE, choose=leave)]
        return Menu(phrase("The table"), lambda: items, self._remark)

    def _people(self) -> Menu:
        items = [*(self._item(act) for act in self._scene.acts if act.personal), self._back()]
        return Menu(evening.PEOPLE[0], lambda: items, lambda: evening.onlookers(self._now.live) or "")

    def terms(self) -> Menu:
        return Changing(self._scene.live, self._do).menu()

    def leaving(self) -> Menu:
        seat = self._scene.live.seat
        instead = (commands.Adjourn(), None if seat is None else commands.StandIn(seat))
        stops = [
            act._replace(sure=None)
            for act in self._scene.acts
            if act.intent in instead or isinstance(act.intent, commands.Save)
        ]
        again = phrase("Ctrl-C once more does this too.")
        items = [
            self._back(),
            *map(self._item, stops),
            *self._other_folder(),
            Item(_LEAVE, again, choose=partial(self._do, intents.LeaveTable())),
        ]
        self._leaving = Menu(_LEAVE, lambda: items, lambda: self._now.leaving or "")
        return self._leaving

    def _other_folder(self) -> list[Item]:
        def save(folder: str) -> None:
            if folder:
                self._do(commands.Save(folder))

        return [Item(*evening.SAVE_ELSEWHERE, write=save)] if self._scene.live.unsaved else []

    @property
    def _now(self) -> ViewModel:
        return self._client.scene or self._scene

    def _remark(self) -> Text:
        turn = phrase("It is your turn.") if self._now.picked else None
        return sentences(turn, self._now.remark, self._now.tally)

    def _item(self, act: Act) -> Item:
        item = Item(act.label, act.note, choose=partial(self._do, act.intent))
        return replace(item, choose=partial(self._confirm, item, act.sure)) if act.sure else item

    def _confirm(self, item: Item, question: Phrase) -> Menu:
        return Menu(item.label, lambda: [self._back(), replace(item, note="")], lambda: question)

    def _back(self) -> Item:
        return Item(phrase("Back to the table"), choose=partial(self._do, intents.Dismiss()))

    def _do(self, intent: intents.Intent) -> None:
        self.done = True
        self._client.act(intent)
