"""A whole node: always a guest, sometimes a host too, and able to change from one to the other.

It touches no socket, file or clock. A driver calls `run` with the time and one of the node's methods, and
carries out the effects that come back.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import ParamSpec

from p2pdomino.errors import DominoError
from p2pdomino.record.ledger import Ledger
from p2pdomino.rules import Move
from p2pdomino.table import events
from p2pdomino.table.effects import Close, Effect, End, Link, Send, Tell, World, Write
from p2pdomino.table.guest.guest import Guest
from p2pdomino.table.host.host import Host
from p2pdomino.table.identity import Identity
from p2pdomino.table.refusal import Refusal
from p2pdomino.table.roles import Manner, Roles
from p2pdomino.table.router import Switchboard
from p2pdomino.table.seat_secrets import SeatSecrets
from p2pdomino.wire import limits
from p2pdomino.wire.addresses import Address
from p2pdomino.wire.fields import Terms

P = ParamSpec("P")

TICK_SECONDS = 0.2
"""How often the driver calls `tick`, while something may be timed."""


class Node:
    def __init__(
        self, keepsake: SeatSecrets, world: World, manner: Manner, record: Sequence[bytes] = ()
    ) -> None:
        """`record` is this node's copy of an unfinished match."""
        self.world, self.manner = world, manner
        self.identity = Identity(world, keepsake)
        ledger = Ledger.read(record, world.dealer) if record else None
        self.guest = Guest(world, self.identity, ledger, watch=manner.watch)
        self.roles = Roles(world, self.identity, self.guest, manner)
        self._switchboard = Switchboard(self.roles)
        self._outline: object = None
        self._ticked = world.now
        self._held: list[Effect] = []
        world.local_guest = self.guest.receive

    @property
    def host(self) -> Host | None:
        return self.roles.host

    @property
    def ended(self) -> bool:
        return self.roles.ended

    @property
    def is_slow(self) -> bool:
        """Whether the next step may do curve work, hash a password or catch up: not for an event loop."""
        ledger, lobby, line = self.guest.ledger, self.guest.lobby, self.guest.line
        sealed = ledger.terms.sealed if ledger else lobby is not None and lobby.sealed
        log = ledger.round if ledger else None
        if sealed and log and log.position and (self.host or self.guest.seat in log.deal.parties):
            # A move or a draw is one multiplication, and no audit begins without a later step of this node.
            sealed = log.deal.ask.step == "open"
        hashing = self.manner.password is not None and not self.roles.admitted
        return sealed or hashing or (line is not None and not self.guest.caught_up)

    @property
    def next_tick(self) -> float:
        """When `tick` is next needed. Mostly a table waits for a move, and only heartbeats are timed."""
        line, ledger, host = self.guest.line, self.guest.ledger, self.roles.host
        if line and line.welcome and not (self._switchboard.door.strangers or self.roles.recovery.search):
            if host is None and not (ledger and ledger.terms.turn_seconds):
                return line.due
            if host is not None and host.sitting is not None and host.sitting.is_calm:
                return self._ticked + limits.PING_SECONDS
        return self._ticked + TICK_SECONDS

    def run(self, now: float, action: Callable[P, None], *args: P.args, **kwargs: P.kwargs) -> list[Effect]:
        world, roles = self.world, self.roles
        if roles.ended:
            return []
        world.now = now
        try:
            try:
                action(*args, **kwargs)
            except Refusal as refusal:
                world.tell(events.Refused(refusal.code, str(refusal)))
            if not roles.ended:
                roles.converse()
                roles.look_around()
            # The last entries can come in one read with the goodbye, and the result must still be shown.
            if self.manner.person and (not roles.ended or (self.guest.ledger and self.guest.ledger.over)):
                self._show()
        except DominoError as error:
            roles.end(error)
        if roles.ended:
            world.do(End(roles.error))
        effects, world.effects = world.effects, []
        if self._can_wait(effects):
            self._held += effects
            return []
        effects, self._held = self._held + effects, []
        for effect in effects:
            if type(effect) is Close:
                self._switchboard.forget(effect.link)
        return effects

    # Ways to begin.

    def open(self, terms: Terms, players: int | None, bots: Sequence[str]) -> None:
        self.roles.open(terms, players, bots)

    def join(self, address: Address) -> None:
        self.roles.join(address)

    def resume(self) -> None:
        self.roles.resume()

    # What the driver reports.

    def accepted(self, link: Link, ip: str) -> None:
        self._switchboard.door.accept(link, ip)

    def received(self, link: Link, data: bytes) -> None:
        self._switchboard.received(link, data)

    def closed(self, link: Link) -> None:
        self._switchboard.closed(link)

    def tick(self) -> None:
        self._ticked = self.world.now
        self._switchboard.door.tick()
        if self.host is not None:
            self.host.tick()
        if self.guest.ledger is not None:
            self.guest.ledger.chain.settle()
        if (line := self.guest.line) is not None:
            line.beat()
            if line.is_silent(first=not self.roles.admitted):
                self.roles.hang_up(line)

    def thought(self, ticket: int, move: Move) -> None:
        if self.host and self.host.sitting and (referee := self.host.sitting.referee):
            referee.thought(ticket, move)

    # What the player asks for, besides the guest's `play`, `chat` and `ready`.

    def hosting(self) -> Host:
        if self.host is None:
            raise Refusal("not_hosting", "Only the host can do that.")
        return self.host

    def carry_on(self) -> None:
        self.roles.carry_on()

    def leave(self) -> None:
        self.roles.leave()

    def _can_wait(self, effects: list[Effect]) -> bool:
        """Nobody can act on a step of the deal while others are owed, so they share one flush and one send.

        They leave with whatever the node does next, which is a tick at the latest.
        """
        log = self.host and self.host.sitting and self.host.sitting.ledger.round
        if not (log and log.deal.waiting and effects and type(first := effects[0]) is Write):
            return False
        return first.start > log.after and all(type(effect) in (Write, Send) for effect in effects)

    def _show(self) -> None:
        """A screen waits out a catch-up, and gets a scene only when there may be something new in it."""
        line, recovery = self.guest.line, self.roles.recovery
        if not self.roles.admitted or (line and line.welcome and not self.guest.caught_up):
            return
        if (scene := self.guest.scene()) is None:
            return
        scene = replace(
            scene,
            hosting=self.host is not None,
            lost_since=recovery.lost_since(self.host),
            may_carry_on=recovery.may_carry_on(self.host),
        )
        # A view is slow to compare, and changes only with an event or with its hand.
        outline = replace(scene, view=None, outcomes=()), scene.view and scene.view.hand
        if outline != self._outline or any(isinstance(effect, Tell) for effect in self.world.effects):
            self._outline = outline
            self.world.tell(events.Changed(scene))
