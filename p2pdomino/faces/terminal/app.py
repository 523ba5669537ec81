"""The way from the start screen to a table, which is the same on the full screen and in the plain mode."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from p2pdomino.client.intents import Learn
from p2pdomino.client.narration.evening import ASK_FOR_SEAT
from p2pdomino.client.narration.questions import LOCKED, NO_SEAT, has_own_seat, no_seat
from p2pdomino.client.practice.exercise import Exercise
from p2pdomino.client.practice.lessons import FIRST_GAME, lesson
from p2pdomino.client.practice.table import practice_table
from p2pdomino.errors import BadInput, CheckFailed, DominoError, NotAdmitted
from p2pdomino.faces.terminal import Joining, Role
from p2pdomino.faces.web import with_phones
from p2pdomino.i18n import Text, phrase, sentences
from p2pdomino.net.repair import RecordDamaged
from p2pdomino.net.signals import TableFactory
from p2pdomino.node.replay import Frame
from p2pdomino.screens import learning
from p2pdomino.screens.finder import Finder
from p2pdomino.screens.home import Home
from p2pdomino.screens.menu import Item, Menu
from p2pdomino.store.home import first_run, login_name, save_name, saved_name
from p2pdomino.store.past_match import frames_in
from p2pdomino.store.unfinished import latest_unfinished
from p2pdomino.wire.limits import NAME_LENGTH
from p2pdomino.wire.text import clean


class App(ABC):
    _wants_more = False
    """The player closed the last table's final scores, and did not ask to quit."""

    _is_new = False
    """This is the player's first run."""

    _can_be_asked = True
    """Not so for a pipe, whose lines are meant for the table."""

    async def introduce(self) -> bool:
        """On a first run, ask what to call the player, and keep it. False if they would rather quit."""
        if saved_name():
            return True
        # Where the answer could not be kept, the question would come at every run.
        with suppress(OSError):
            save_name("")
            if (name := await self._ask_name(login_name())) is None:
                return False
            self._is_new = first_run()
            save_name(clean(name, NAME_LENGTH) or login_name())
        return True

    async def sit(self, opening: TableFactory) -> None:
        """Stay at a table until the player leaves it."""
        try:
            await self._stay(opening)
        except RecordDamaged as damage:
            if not (self._can_be_asked and await self._wants_repair(damage)):
                raise
            damage.repair()
            await self._stay(opening)

    async def _wants_repair(self, damage: RecordDamaged) -> bool:
        chosen: list[bool] = []
        yes = phrase("Go on from the last whole round") if damage.rounds else phrase("Start the match again")
        items = [
            Item(yes, choose=partial(chosen.append, True)),
            Item(phrase("Not now"), choose=partial(chosen.append, False)),
        ]
        await self._go_through(
            Menu(phrase("A damaged record"), lambda: items, lambda: damage.question), lambda: bool(chosen)
        )
        return any(chosen)

    async def practise(self, exercise: Exercise) -> None:
        await self.sit(partial(practice_table, [exercise]))

    async def learn(self, game: str) -> None:
        await self.sit(partial(practice_table, lesson(game, saved_name() or login_name())))

    async def _offer_lesson(self) -> bool:
        """False if the player quit during it."""
        wanted: list[bool] = []
        await self._go_through(learning.offer(wanted.append), lambda: bool(wanted))
        if any(wanted):
            await self.learn(FIRST_GAME)
        return self._wants_more or not any(wanted)

    async def start(self, home: Home) -> None:
        """The start screen, to which a replay, a finished match or a table out of reach comes back."""
        if self._is_new and not await self._offer_lesson():
            return
        while True:
            home.load()
            await self._choose(home)
            answer, home.answer, sat = home.answer, None, False
            if isinstance(answer, Path):
                await self._replay_file(answer)
            elif isinstance(answer, Learn):
                await self.learn(answer.game)
                sat = True
            elif answer == "find":
                sat = await self._pick_table(Finder(may_watch=True), home.joining)
            elif not callable(answer):
                return
            else:
                try:
                    await self.sit(with_phones(answer))
                    sat = True
                except (NotAdmitted, BadInput) as error:
                    self._complain(error)
            if sat and not self._wants_more:
                return

    async def join(self, address: str | None, opening: Joining) -> None:
        if address is None:
            await self._pick_table(Finder(may_watch=False), opening)
        else:
            await self._knock(address, opening, "play")

    async def _replay_file(self, record: Path) -> None:
        try:
            await self.replay(frames_in(record))
        except (BadInput, CheckFailed) as error:
            self._complain(error)

    async def _pick_table(self, finder: Finder, opening: Joining) -> bool:
        """Whether the player sat down, rather than going back."""
        finder.unfinished = latest_unfinished() if self._can_be_asked else None
        while True:
            await self._find(finder)
            address, resuming, finder.address, finder.resuming = finder.address, finder.resuming, None, None
            try:
                if resuming:
                    await self.sit(with_phones(resuming))
                elif address is None:
                    return False
                else:
                    await self._knock(address, opening, "watch" if finder.watch else "play")
            except (NotAdmitted, BadInput) as error:
                self._complain(error)
            else:
                return True

    async def _knock(self, address: str, opening: Joining, role: Role) -> None:
        password = None
        while True:
            try:
                return await self.sit(with_phones(partial(opening, address, password, role)))
            except NotAdmitted as refusal:
                if refusal.code in NO_SEAT and role == "play" and self._can_be_asked:
                    if (role := await self._ask_role(refusal)) == "play":
                        raise
                elif refusal.code != "password" or not (
                    password := await self._ask_password(refusal.phrase if password else LOCKED)
                ):
                    raise

    async def _ask_role(self, refusal: NotAdmitted) -> Role:
        chosen: list[Role] = []
        if has_own_seat(refusal):
            title, reason = phrase("Is it your seat?"), no_seat(refusal)
            wait = phrase("Ask for your seat back"), phrase("Once the host says yes, you have your hand.")
        else:
            again = phrase("If you were playing here, join under the name that you had.")
            title = phrase("No seat is free")
            reason = sentences(no_seat(refusal), again if refusal.code == "started" else None)
            wait = phrase("Watch, and wait for a seat"), ASK_FOR_SEAT[1]
        choices: list[tuple[Role, Text, Text]] = [
            ("wait", *wait),
            ("watch", phrase("Just watch"), ""),
            ("play", phrase("Not now"), ""),
        ]
        items = [Item(label, note, choose=partial(chosen.append, role)) for role, label, note in choices]
        await self._go_through(Menu(title, lambda: items, lambda: reason), lambda: bool(chosen))
        return chosen[0] if chosen else "play"

    @abstractmethod
    async def _stay(self, opening: TableFactory) -> None: ...

    @abstractmethod
    async def replay(self, frames: Sequence[Frame]) -> None: ...

    @abstractmethod
    async def _choose(self, home: Home) -> None:
        """Until the player has answered, or gone back."""

    @abstractmethod
    async def _find(self, finder: Finder) -> None:
        """Until the player has picked a table, or gone back."""

    @abstractmethod
    async def _go_through(self, menu: Menu, answered: Callable[[], bool]) -> None: ...

    @abstractmethod
    async def _ask_password(self, reason: Text) -> str | None: ...

    @abstractmethod
    async def _ask_name(self, suggested: str) -> str | None:
        """An empty answer takes the suggestion."""

    @abstractmethod
    def _complain(self, error: DominoError) -> None:
        """Say why the player is back at the menu."""
