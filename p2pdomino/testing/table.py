"""A whole table for a test: the real host and guests, real msgpack bytes, and no socket or sleep."""

from collections.abc import Callable, Sequence
from typing import Any

from p2pdomino import bots
from p2pdomino.errors import BadInput, TableLost
from p2pdomino.fair.dealers import fair_deal
from p2pdomino.node import inputs
from p2pdomino.node.effects import LinkId
from p2pdomino.node.events import Event, Refused
from p2pdomino.node.host.lobby import terms_of
from p2pdomino.node.node import Node
from p2pdomino.node.record.ledger import Ledger
from p2pdomino.node.timeouts import GRACE_SECONDS
from p2pdomino.rules import IllegalMove, Move, Round, Rules, View
from p2pdomino.testing.arranged import dealer_of
from p2pdomino.testing.network import Machine, Network
from p2pdomino.wire import commands
from p2pdomino.wire.addresses import Address
from p2pdomino.wire.frames import FrameReader, unpack

_NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")


class Socket:
    """A bare connection to the host, for testing a client of your own or bad input."""

    def __init__(self, network: Network, host: Machine) -> None:
        # All sockets come from one address, which is what the limits for one address need.
        self._network, self._machine = network, Machine(network, "socket", Address("2001:db8::", 0))
        self._link: LinkId = -1
        network.connect(self._machine, self._link, host.address)
        network.flow()

    @property
    def closed(self) -> bool:
        return self._link not in self._machine.links

    def send(self, data: bytes) -> None:
        self._network.send(self._machine, self._link, [data])
        self._network.flow()

    def receive(self) -> list[dict[str, Any]]:
        """The messages that have come since the last call."""
        return _messages(self._machine.received.pop(self._link, b""))

    def close(self) -> None:
        self._network.cut(self._machine)


class Table:
    """A host without a seat, and a guest in each seat. Every call returns once the table is quiet again.

    `hands`, `boneyard` and `starter` fix the first round, as in `Round.arranged`. With `empty_seats`, the
    match starts when that many more have joined through `connect`.
    """

    def __init__(
        self,
        rules: Rules | str = "classic",
        players: int | None = None,
        *,
        hands: Sequence[str] | None = None,
        boneyard: str = "",
        starter: int = 0,
        empty_seats: int = 0,
        sealed: bool = False,
        turn_seconds: float | None = None,
        grace_seconds: float = GRACE_SECONDS,
        password: str | None = None,
        seed: int = 0,
    ) -> None:
        rules = Rules.of(rules)
        if players is None:
            players = len(hands) if hands else min(rules.players)
        rules.check_players(players)
        if hands is not None and (sealed or len(hands) != players):
            raise BadInput("Fixed hands need one hand for each player, and a table that is not sealed.")
        dealer = dealer_of(Round.arranged(rules, hands, boneyard, starter)) if hands else fair_deal
        self._network = network = Network(seed, dealer)
        self._host = network.machine("Host")
        self._guests = [network.machine(name) for name in _NAMES[: players - empty_seats]]
        terms = terms_of(rules, "Host", sealed=sealed, turn_seconds=turn_seconds, grace_seconds=grace_seconds)
        self._host_node = network.boot(self._host, inputs.Open(terms, players), watch=True, password=password)
        for guest in self._guests:
            network.boot(guest, inputs.Join(self._host.address), password=password)

    @property
    def turn(self) -> int | None:
        """The seat to move, or None while nobody can."""
        ledger = self._host_node.guest.ledger
        return ledger.round.turn if ledger and ledger.round else None

    @property
    def totals(self) -> tuple[int, ...]:
        return self._ledger.match.totals

    @property
    def winners(self) -> tuple[int, ...] | None:
        """None until the match is over."""
        return self._ledger.winners if self._ledger.over else None

    def view(self, seat: int) -> View:
        """What this seat's own node knows of the round in play, or else of the last one."""
        state = self._node(seat).guest.table_state()
        if state is None or state.view is None:
            raise BadInput("No round has been dealt yet.")
        return state.view

    def play(self, seat: int, move: Move | str) -> None:
        """Raises `IllegalMove` if the move is refused."""
        guest, told = self._node(seat).guest, len(self._guests[seat].events)
        turn = guest.ledger.round.after if guest.ledger and guest.ledger.round else 0
        self._network.call(self._guests[seat], commands.Play(str(move), turn))
        for event in self._guests[seat].events[told:]:
            if isinstance(event, Refused):
                raise IllegalMove(event.code, event.message)

    def play_out(self, bot: Callable[[View], Move] | None = None) -> None:
        """Let a bot move for every guest, until the match is over or waits for somebody else."""
        bot = bot or bots.named("random", seed=self._network.random.getrandbits(32))
        while (seat := self.turn) is not None and seat < len(self._guests) and self._guests[seat].online:
            self.play(seat, bot(self.view(seat)))

    def chat(self, seat: int, text: str) -> None:
        self._node(seat)
        self._network.call(self._guests[seat], commands.Say(text))

    def react(self, seat: int, reaction: commands.Reaction) -> None:
        self._node(seat)
        self._network.call(self._guests[seat], commands.React(reaction))

    def drop(self, seat: int) -> None:
        """Kill this guest's process."""
        self._network.crash(self._guests[seat])
        self._guests[seat].online = False

    def rejoin(self, seat: int) -> None:
        """Run its `join` again."""
        guest = self._guests[seat]
        self._network.crash(guest)
        guest.online = True
        self._network.boot(guest, inputs.Join(self._host.address))

    def advance(self, seconds: float) -> None:
        self._network.advance(seconds)

    def send(self, seat: int, data: bytes) -> None:
        """Put raw bytes on this guest's connection to the host."""
        uplink = self._node(seat).roles.uplink
        if uplink is None:
            raise TableLost(f"Seat {seat} has no connection just now.")
        self._network.send(self._guests[seat], uplink.link, [data])
        self._network.flow()

    def connect(self) -> Socket:
        return Socket(self._network, self._host)

    def sent(self, seat: int) -> list[dict[str, Any]]:
        """Every message that this seat was sent, connection by connection."""
        return [message for data in self._guests[seat].received.values() for message in _messages(data)]

    def events(self, seat: int) -> list[Event]:
        return list(self._guests[seat].events)

    @property
    def _ledger(self) -> Ledger:
        if self._host_node.guest.ledger is None:
            raise BadInput("The match has not begun: some seats are still empty.")
        return self._host_node.guest.ledger

    def _node(self, seat: int) -> Node:
        if not 0 <= seat < len(self._guests):
            raise BadInput(f"The table's own guests are in seats 0 to {len(self._guests) - 1}, not {seat}.")
        guest = self._guests[seat]
        if guest.node is None:
            raise guest.error or TableLost(f"Seat {seat} has been dropped.")
        return guest.node


def _messages(data: bytes | bytearray) -> list[dict[str, Any]]:
    return [unpack(frame) for frame in FrameReader().feed(bytes(data))]
