"""The seats before a match: who has one, in what order, and when they are enough."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from p2pdomino import bots
from p2pdomino.bots.levels import USUAL
from p2pdomino.errors import BadInput
from p2pdomino.fair.dealers import kind_of
from p2pdomino.phrases import joined, sentences
from p2pdomino.phrases import table as say
from p2pdomino.record.formats import format_for
from p2pdomino.record.ledger import Ledger, rules_of
from p2pdomino.rules import Rules
from p2pdomino.table.effects import LOCAL
from p2pdomino.table.host.peers import Peer, Peers
from p2pdomino.table.refusal import Refusal, require_updates
from p2pdomino.table.world import World
from p2pdomino.wire import messages
from p2pdomino.wire.fields import Sitter, Terms
from p2pdomino.wire.text import seat_name

_LONGEST_SECONDS = 86400
_MOST_REMEMBERED = 64
_BOT_NAMES = ("Pip", "Dot", "Bones", "Tally", "Spot", "Ivory", "Blank", "Slate")


def terms_of(
    rules: Rules,
    host: str,
    *,
    sealed: bool,
    turn_seconds: float | None,
    grace_seconds: float,
    hints: bool = True,
) -> Terms:
    if not 0 <= grace_seconds <= _LONGEST_SECONDS:
        raise BadInput(say.BAD_GRACE(most=_LONGEST_SECONDS))
    title = f"{seat_name(host, ())}'s table"
    return Terms(
        title,
        rules.game,
        rules.terms(),
        sealed,
        checked_clock(turn_seconds),
        float(grace_seconds),
        hints,
    )


def checked_clock(turn_seconds: float | None) -> float | None:
    if turn_seconds is not None and not 0 < turn_seconds <= _LONGEST_SECONDS:
        raise BadInput(say.BAD_TURN_CLOCK(most=_LONGEST_SECONDS))
    return turn_seconds and float(turn_seconds)


def checked_bots(rules: Rules, players: int | None, wanted: int | Sequence[str], *, seat: bool) -> list[str]:
    """The level of each bot, if there are seats for them."""
    if players is not None:
        rules.check_players(players)
    room = (players or max(rules.players)) - seat
    count = wanted if isinstance(wanted, int) else len(wanted)
    if not 0 <= count <= room:
        raise BadInput(say.ROOM_FOR_BOTS(room=room, given=count))
    levels = [USUAL] * wanted if isinstance(wanted, int) else list(wanted)
    for level in levels:
        bots.named(level)
    return levels


@dataclass(slots=True)
class Chair:
    name: str
    place: int
    """Chairs stand in this order, so that somebody who drops out for a moment comes back to their own."""
    bot: str | None = None
    peer: Peer | None = None


class Seating:
    def __init__(self, world: World, peers: Peers, terms: Terms, players: int | None) -> None:
        self._world, self._peers = world, peers
        self.terms = terms
        self._rules = rules_of(terms)
        self.players = players
        """The match starts by itself with this many."""
        self.size = players or max(self._rules.players)
        self.chairs: list[Chair] = []
        self._dropped: dict[bytes, Chair] = {}
        self._shown: object = None
        self._shown_to: set[Peer] = set()

    @classmethod
    def after(
        cls,
        world: World,
        peers: Peers,
        ledger: Ledger,
        players: int | None,
        promised: Sequence[messages.Promise] = (),
    ) -> "Seating":
        """For a rematch: the bots, whoever is still here, and whoever was promised a seat."""
        lobby = cls(world, peers, ledger.terms, players)
        heirs = {each.seat: peer for each in promised for peer in peers.waiting if peer.name == each.name}
        for n, seat in enumerate(ledger.roster.seats):
            chair = Chair(seat.name, world.number(), seat.bot, peers.seated.get(n))
            if n in heirs and chair.peer is None:
                chair = Chair(heirs[n].name, chair.place, peer=heirs[n])
            if chair.bot or chair.peer:
                lobby.chairs.append(chair)
            elif seat.key is not None:
                lobby._dropped[seat.key] = chair
        for peer in peers.by_link.values():
            peer.told_turn = peer.hinted = 0
        return lobby

    @property
    def names(self) -> list[str]:
        return [chair.name for chair in self.chairs]

    @property
    def is_due(self) -> bool:
        return len(self.chairs) == self.players

    @property
    def has_room(self) -> bool:
        return len(self.chairs) < self.size

    @property
    def outdated(self) -> tuple[str, ...]:
        return tuple(peer.name for peer in self._peers.seated.values() if peer.is_outdated)

    def change(self, fields: Mapping[str, object]) -> None:
        """Bots make way if the new game has fewer seats. The match then begins only when the host says so."""
        terms = replace(self.terms, **fields)
        rules, people = rules_of(terms), [chair for chair in self.chairs if chair.peer]
        if format_for(rules) > 1:
            require_updates(self.outdated)
        if len(people) > (size := max(rules.players)):
            raise Refusal("players", say.TOO_MANY_PEOPLE(seats=size, people=len(people)))
        if kind_of(terms.sealed).may_be_spoiled and any(
            chair.peer and not chair.peer.key for chair in people
        ):
            raise Refusal("key_needed", say.KEY_NEEDED)
        spare = [chair for chair in self.chairs if chair.bot][size - len(people) :]
        self.chairs = [chair for chair in self.chairs if chair not in spare]
        self.terms, self._rules, self.players, self.size = terms, rules, None, size

    def give_seat(self, name: str, seat: int) -> None:
        peer, chair = self._peers.waiter(name), self._chair(seat)
        if chair.bot is None:
            raise Refusal("no_seat", say.SEAT_IS_TAKEN)
        peer.name = seat_name(peer.name, self.names)
        self.chairs[seat] = Chair(peer.name, chair.place, peer=peer)

    def seat(self, peer: Peer) -> None:
        if kind_of(self.terms.sealed).may_be_spoiled and peer.key is None:
            raise Refusal("key_needed", say.KEY_NEEDED)
        if not self.has_room:
            raise Refusal("full", sentences(say.SEATS_TAKEN(seats=self.size), say.YOU_CAN_WATCH))
        earlier = self._dropped.pop(peer.key or b"", None)
        peer.name = seat_name(earlier.name if earlier else peer.hello.name, self.names)
        self.chairs.append(Chair(peer.name, earlier.place if earlier else self._world.number(), peer=peer))
        self._number_seats()

    def lost(self, peer: Peer) -> None:
        if peer.seat is not None:
            chair = self.chairs.pop(peer.seat)
            if peer.key is not None and len(self._dropped) < _MOST_REMEMBERED:
                self._dropped[peer.key] = chair
            self._number_seats()

    def add_bot(self, level: str) -> None:
        if not self.has_room:
            raise Refusal("full", say.SEATS_TAKEN(seats=self.size))
        names = self.names
        free = next(name for name in _BOT_NAMES if name not in names)
        self.chairs.append(Chair(seat_name(free, names), self._world.number(), _level(level)))

    def set_bot(self, seat: int, level: str) -> None:
        chair = self._chair(seat)
        if chair.bot is None:
            raise Refusal("no_seat", say.NOT_A_BOT(name=chair.name))
        chair.bot = _level(level)

    def swap(self, seat: int, other: int) -> None:
        one, two = self._chair(seat), self._chair(other)
        one.place, two.place = two.place, one.place
        self._number_seats()

    def remove(self, seat: int) -> None:
        if peer := self._chair(seat).peer:
            if peer.link == LOCAL:
                raise Refusal("no_seat", say.NOT_YOURSELF)
            self._peers.say_goodbye(peer, "removed", say.REMOVED)
            self._peers.drop(peer)
        del self.chairs[seat]
        self._number_seats()

    def check_count(self) -> None:
        try:
            self._rules.check_players(len(self.chairs))
        except BadInput as error:
            advice = say.WAIT_OR_ADD_BOTS if len(self.chairs) < min(self._rules.players) else None
            raise Refusal("players", sentences(error.phrase, advice)) from None

    def sitters(self) -> tuple[Sitter, ...]:
        return tuple(
            chair.peer.sitter if chair.peer else Sitter(chair.name, bot=chair.bot) for chair in self.chairs
        )

    def show(self) -> None:
        """Tell the seats to whoever has not seen them as they are."""
        self._number_seats()
        while self.has_room and (waiting := self._peers.waiting):
            self.seat(waiting[0])
        if self._shown != (shown := (self.terms, self.sitters())):
            self._shown, self._shown_to = shown, set()
        seats, peers = (
            tuple(Sitter(each.name, each.bot, carried=each.carried) for each in self.sitters()),
            self._peers,
        )
        for peer in peers.by_link.values():
            if peer not in self._shown_to:
                self._world.send(peer.link, messages.Lobby(self.terms, seats, peer.seat, peers.own.seat))
        self._shown_to = set(peers.by_link.values())

    def _chair(self, seat: int) -> Chair:
        if not 0 <= seat < len(self.chairs):
            raise Refusal("no_seat", say.NOBODY_SITS_THERE)
        return self.chairs[seat]

    def _number_seats(self) -> None:
        self.chairs.sort(key=lambda chair: chair.place)
        self._peers.seated.clear()
        for seat, chair in enumerate(self.chairs):
            if chair.peer is not None:
                chair.peer.seat = seat
                self._peers.seated[seat] = chair.peer


def _level(level: str) -> str:
    if level not in bots.LEVELS:
        raise Refusal("no_bot", say.THE_BOTS_ARE(levels=joined(bots.LEVELS)))
    return level
