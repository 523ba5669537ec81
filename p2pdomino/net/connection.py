"""What a program holds while it is at a table."""

import copy
import math
from pathlib import Path
from types import EllipsisType

import trio

from p2pdomino.bots.levels import USUAL
from p2pdomino.net.browser_links import Links
from p2pdomino.net.driver import Driver
from p2pdomino.net.interfaces import invitation
from p2pdomino.rules import Move, Rules
from p2pdomino.store.disk import Disk, NoDisk
from p2pdomino.table import inputs
from p2pdomino.table.events import Event, MatchOver
from p2pdomino.table.host.lobby import checked_clock
from p2pdomino.wire import messages


class Connection:
    """A stream of events, and commands that never block. One that cannot be done gives `Refused`.

    Iteration ends after `MatchOver`. It raises `CheckFailed` for a failed audit, and `TableLost`.
    """

    def __init__(self, driver: Driver, disk: Disk | NoDisk) -> None:
        self._driver, self._node, self._disk = driver, driver.node, disk
        self._over = False
        self._events = driver.events
        self._twins: list[trio.MemorySendChannel[Event]] = []
        self._links: Links | None = None
        """Set while this program serves browsers."""

    @property
    def address(self) -> str:
        """Where the table is now."""
        route = self._node.roles.route
        return str(route if route and self._node.host is None else self._driver.addresses[0])

    @property
    def invitations(self) -> tuple[str, ...]:
        """While this node hosts, the commands that a friend can type, the most likely to work first."""
        return tuple(map(invitation, self._driver.addresses)) if self._node.host else ()

    @property
    def record(self) -> Path | None:
        """This node's copy of the record, once a match has begun."""
        return self._disk.record

    def __aiter__(self) -> "Connection":
        return self

    async def __anext__(self) -> Event:
        if self._over:
            raise StopAsyncIteration
        try:
            event = await self._events.receive()
        except trio.EndOfChannel:
            for twin in self._twins:
                twin.close()
            raise self._driver.error or StopAsyncIteration from None
        for twin in self._twins:
            twin.send_nowait(event)
        self._over = isinstance(event, MatchOver) and not self._node.manner.person
        return event

    def play(self, move: Move | str, turn_id: int) -> None:
        _expect(int, turn_id)
        self._driver.submit(inputs.Play(move, turn_id))

    def chat(self, text: str) -> None:
        _expect(str, text)
        self._driver.submit(inputs.SendChat(text))

    def ready(self) -> None:
        """A person has read the round's result."""
        self._driver.submit(inputs.HaveRead())

    def carry_on(self) -> None:
        """After the notice `stranded` or `missing`: go on here, without those who are missing."""
        self._driver.submit(inputs.GoOnHere())

    def pause(self) -> None:
        """Stop the clocks and the bots for everybody. Moves that are sent meanwhile wait."""
        self._driver.submit(inputs.Ask(messages.Pause(paused=True)))

    def unpause(self) -> None:
        self._driver.submit(inputs.Ask(messages.Pause(paused=False)))

    def ask_for_seat(self) -> None:
        """For a watcher."""
        self._driver.submit(inputs.Ask(messages.WantSeat()))

    def took_hint(self) -> None:
        self._driver.submit(inputs.Ask(messages.Hinted()))

    def leave(self) -> None:
        """By choice. Leaving the `async with` does this, except for a seat that is carried."""
        self._driver.submit(inputs.Quit())

    def adjourn(self) -> None:
        """Stop for now: everybody's events end, and every seat is kept for `resume`."""
        self._driver.submit(inputs.Adjourn())

    def end_match(self) -> None:
        """With the totals of the finished rounds."""
        self._driver.submit(inputs.EndMatch())

    def give_seat(self, name: str, seat: int) -> None:
        """To somebody who waits, from the next round on: a bot's, or that of a player who has gone."""
        _expect(str, name)
        _expect(int, seat)
        self._driver.submit(inputs.GiveSeat(name, seat))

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
        self._over = False
        self._driver.submit(inputs.Change(terms))

    def start(self) -> None:
        self._driver.submit(inputs.Begin())

    def add_bot(self, level: str = USUAL) -> None:
        self._driver.submit(inputs.AddBot(level))

    def set_bot(self, seat: int, level: str) -> None:
        _expect(int, seat)
        self._driver.submit(inputs.SetBot(seat, level))

    def swap(self, seat: int, other: int) -> None:
        _expect(int, seat, other)
        self._driver.submit(inputs.Swap(seat, other))

    def remove(self, seat: int) -> None:
        _expect(int, seat)
        self._driver.submit(inputs.Remove(seat))

    def rematch(self) -> None:
        self._over = False
        self._driver.submit(inputs.Rematch())

    # For this package's own faces.

    @property
    def _own_key(self) -> str:
        """This node's public key, which it keeps through a rematch and a resume."""
        return self._node.identity.key.public.hex()

    @property
    def _bind(self) -> str | None:
        return self._driver.listening.bind

    @property
    def _in_person(self) -> bool:
        return self._node.manner.person

    def _twin(self) -> "Connection":
        """For a second face on the same seat. It gets each event from now on, as this one reads it."""
        twin = copy.copy(self)
        told, twin._events = trio.open_memory_channel[Event](math.inf)
        twin._twins = []
        self._twins.append(told)
        return twin

    def _set_idle(self, idle: bool) -> None:
        """Show the seat as away, and keep it."""
        self._driver.submit(inputs.Ask(messages.Idle(idle)))

    def _start_when_full(self) -> None:
        self._driver.submit(inputs.BeginWhenFull())


def _expect(kind: type, *arguments: object) -> None:
    """Here, where the caller sees it: raised inside the node, it would end the table."""
    for argument in arguments:
        if not isinstance(argument, kind):
            raise TypeError(f"expected {kind.__name__}, not {type(argument).__name__}")
