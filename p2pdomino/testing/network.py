"""Real nodes on a network that is only a queue, with a clock that moves only when it is told to."""

import itertools
import random
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from p2pdomino import bots
from p2pdomino.errors import DominoError
from p2pdomino.fair.dealers import Dealer, fair_deal
from p2pdomino.table.effects import (
    Close,
    Dial,
    Effect,
    End,
    Keep,
    Link,
    Send,
    Tell,
    Think,
    Wake,
    World,
    Write,
)
from p2pdomino.table.events import Event
from p2pdomino.table.node import TICK_SECONDS, Node
from p2pdomino.table.roles import Manner
from p2pdomino.table.seat_secrets import SeatSecrets
from p2pdomino.wire.addresses import Address
from p2pdomino.wire.limits import PORT


class Machine:
    """Where a node runs. Its disk, `record` and `keepsake`, outlasts the node."""

    def __init__(self, name: str, address: Address) -> None:
        self.name, self.address = name, address
        self.node: Node | None = None
        self.online = True
        self.record: list[bytes] = []
        self.keepsake: SeatSecrets | None = None
        self.events: list[Event] = []
        self.error: DominoError | None = None
        self.received: dict[Link, bytearray] = {}
        self.links: dict[Link, tuple[Machine, Link]] = {}


class Network:
    def __init__(self, seed: int = 0, dealer: Dealer = fair_deal) -> None:
        self.now = 0.0
        self.random = random.Random(seed)
        self.machines: dict[Address, Machine] = {}
        self._dealer = dealer
        self._queue: deque[Callable[[], None]] = deque()
        self._accepted = itertools.count(1)

    def machine(self, name: str) -> Machine:
        # An address from the range that is reserved for examples; no packet is ever made for it.
        address = Address(f"2001:db8::{len(self.machines) + 1:x}", PORT)
        self.machines[address] = machine = Machine(name, address)
        return machine

    def boot(self, machine: Machine, dealer: Dealer | None = None, **options: Any) -> Node:
        """Start a node from what is on the machine's disk."""
        world = World(self.random.randbytes, self.now, dealer or self._dealer)
        keepsake = machine.keepsake or SeatSecrets(self.random.randbytes(32), machine.name)
        record = machine.record if machine.keepsake else ()
        machine.node, machine.error = Node(keepsake, world, Manner(PORT, **options), record), None
        return machine.node

    def crash(self, machine: Machine) -> None:
        machine.node = None
        self.cut(machine)

    def cut(self, machine: Machine) -> None:
        """Break every connection of this machine, so that both ends notice."""
        for link in list(machine.links):
            self.hang_up(machine, link)
            self._later(machine, Node.closed, link)
        self.flow()

    def call(self, machine: Machine, action: Callable[..., None], *args: Any) -> None:
        """Run one action of a node, and everything that follows from it."""
        self._run(machine, partial(action, *args))
        self.flow()

    def advance(self, seconds: float) -> None:
        end = self.now + seconds
        while self.now < end:
            self.now = min(end, self.now + TICK_SECONDS)
            for machine in self.machines.values():
                self._later(machine, Node.tick)
            self.flow()

    def flow(self) -> None:
        while self._queue:
            self._queue.popleft()()

    def connect(self, machine: Machine, link: Link, address: Address) -> None:
        other = self.machines.get(address)
        if other is None or other.node is None or not (machine.online and other.online):
            self._later(machine, Node.closed, link)
            return
        far = next(self._accepted)
        machine.links[link], other.links[far] = (other, far), (machine, link)
        self._later(other, Node.accepted, far, machine.address.host)

    def send(self, machine: Machine, link: Link, frames: Sequence[bytes]) -> None:
        if link in machine.links:
            other, far = machine.links[link]
            if machine.online and other.online:
                other.received.setdefault(far, bytearray()).extend(data := b"".join(frames))
                self._later(other, Node.received, far, data)

    def hang_up(self, machine: Machine, link: Link) -> None:
        if link in machine.links:
            other, far = machine.links.pop(link)
            del other.links[far]
            if machine.online and other.online:
                self._later(other, Node.closed, far)

    def _later(self, machine: Machine, method: Callable[..., None], *args: Any) -> None:
        if (node := machine.node) is not None:
            action = partial(method, node, *args)
            self._queue.append(lambda: self._run(machine, action) if machine.node is node else None)

    def _run(self, machine: Machine, action: Callable[[], None]) -> None:
        if machine.node is not None:
            for effect in machine.node.run(self.now, action):
                self._perform(machine, effect)

    def _perform(self, machine: Machine, effect: Effect) -> None:
        match effect:
            case Send(link, frames):
                self.send(machine, link, frames)
            case Tell(event):
                machine.events.append(event)
            case Write(_, start, frames, _):
                machine.record[start:] = frames
            case Keep(keepsake):
                machine.keepsake = keepsake
            case Dial(link, address):
                self.connect(machine, link, address)
            case Close(link):
                self.hang_up(machine, link)
            case Think(ticket, level, view):
                self._later(
                    machine, Node.thought, ticket, bots.named(level, seed=self.random.getrandbits(32))(view)
                )
            case Wake():
                self._later(machine, Node.tick)
            case End(error):
                machine.node, machine.error = None, error
                for link in list(machine.links):
                    self.hang_up(machine, link)
