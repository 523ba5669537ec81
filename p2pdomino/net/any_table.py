"""What a face needs of a table, be it a node's or one for practice."""

from abc import abstractmethod
from pathlib import Path
from types import EllipsisType
from typing import Protocol, Self

from p2pdomino.bots.levels import USUAL
from p2pdomino.net.browser_links import Links
from p2pdomino.rules import Move, Rules
from p2pdomino.table import inputs
from p2pdomino.table.events import Event
from p2pdomino.table.host.lobby import checked_clock
from p2pdomino.wire import messages


class AnyTable(Protocol):
    """Events come out, and each command goes in as one input. The defaults suit a table with no node."""

    _links: Links | None = None
    """Set while this program serves browsers."""

    @property
    def invitations(self) -> tuple[str, ...]:
        return ()

    @property
    def record(self) -> Path | None:
        return None

    def __aiter__(self) -> Self:
        return self

    @abstractmethod
    async def __anext__(self) -> Event: ...

    @abstractmethod
    def _submit(self, wish: inputs.Input) -> None: ...

    def play(self, move: Move | str, turn_id: int) -> None:
        _expect(int, turn_id)
        self._submit(inputs.Play(move, turn_id))

    def chat(self, text: str) -> None:
        _expect(str, text)
        self._submit(inputs.SendChat(text))

    def ready(self) -> None:
        """A person has read the round's result."""
        self._submit(inputs.HaveRead())

    def carry_on(self) -> None:
        """After the notice `stranded` or `missing`: go on here, without those who are missing."""
        self._submit(inputs.GoOnHere())

    def pause(self) -> None:
        """Stop the clocks and the bots for everybody. Moves that are sent meanwhile wait."""
        self._submit(inputs.Ask(messages.Pause(paused=True)))

    def unpause(self) -> None:
        self._submit(inputs.Ask(messages.Pause(paused=False)))

    def ask_for_seat(self) -> None:
        """For a watcher."""
        self._submit(inputs.Ask(messages.WantSeat()))

    def took_hint(self) -> None:
        self._submit(inputs.Ask(messages.Hinted()))

    def leave(self) -> None:
        """By choice. Leaving the `async with` does this, except for a seat that is carried."""
        self._submit(inputs.Quit())

    def adjourn(self) -> None:
        """Stop for now: everybody's events end, and every seat is kept for `resume`."""
        self._submit(inputs.Adjourn())

    def end_match(self) -> None:
        """With the totals of the finished rounds."""
        self._submit(inputs.EndMatch())

    def give_seat(self, name: str, seat: int) -> None:
        """To somebody who waits, from the next round on: a bot's, or that of a player who has gone."""
        _expect(str, name)
        _expect(int, seat)
        self._submit(inputs.GiveSeat(name, seat))

    def change(
        self,
        rules: Rules | str | None = None,
        *,
        sealed: bool | None = None,
        turn_seconds: float | EllipsisType | None = ...,
        hints: bool | None = None,
    ) -> None:
        """The terms that are given, in the lobby. After a match, it opens the next lobby."""
        terms: dict[str, object] = {}
        if rules is not None:
            terms |= {"game": Rules.of(rules).game, "rules": Rules.of(rules).terms()}
        if turn_seconds is not ...:
            terms["turn_seconds"] = checked_clock(turn_seconds)
        terms |= {name: bool(on) for name, on in (("sealed", sealed), ("hints", hints)) if on is not None}
        self._submit(inputs.Change(terms))

    def start(self) -> None:
        self._submit(inputs.Begin())

    def add_bot(self, level: str = USUAL) -> None:
        self._submit(inputs.AddBot(level))

    def set_bot(self, seat: int, level: str) -> None:
        _expect(int, seat)
        self._submit(inputs.SetBot(seat, level))

    def swap(self, seat: int, other: int) -> None:
        _expect(int, seat, other)
        self._submit(inputs.Swap(seat, other))

    def remove(self, seat: int) -> None:
        _expect(int, seat)
        self._submit(inputs.Remove(seat))

    def rematch(self) -> None:
        self._submit(inputs.Rematch())

    def _set_idle(self, idle: bool) -> None:
        """Show the seat as away, and keep it."""
        self._submit(inputs.Ask(messages.Idle(idle)))

    def _start_when_full(self) -> None:
        self._submit(inputs.BeginWhenFull())


def _expect(kind: type, *arguments: object) -> None:
    """Here, where the caller sees it: raised inside the node, it would end the table."""
    for argument in arguments:
        if not isinstance(argument, kind):
            raise TypeError(f"expected {kind.__name__}, not {type(argument).__name__}")
