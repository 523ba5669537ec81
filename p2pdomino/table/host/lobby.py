"""The seats before a match: who has one, in what order, and when they are enough."""

from collections.abc import Sequence
from dataclasses import dataclass

from p2pdomino import bots
from p2pdomino.bots.levels import USUAL
from p2pdomino.errors import BadInput
from p2pdomino.record.ledger import rules_of
from p2pdomino.rules import Rules
from p2pdomino.table.host.peers import Peer
from p2pdomino.table.refusal import Refusal
from p2pdomino.wire.fields import Sitter, Terms
from p2pdomino.wire.text import seat_name

GRACE_SECONDS = 30
_LONGEST_SECONDS = 86400
_BOT_NAMES = ("Pip", "Dot", "Bones", "Tally", "Spot", "Ivory", "Blank", "Slate")


def terms_of(
    rules: Rules, host: str, *, sealed: bool, turn_seconds: float | None, grace_seconds: float
) -> Terms:
    if turn_seconds is not None and not 0 < turn_seconds <= _LONGEST_SECONDS:
        raise BadInput(f"The turn clock must be above 0 seconds and at most {_LONGEST_SECONDS}.")
    if not 0 <= grace_seconds <= _LONGEST_SECONDS:
        raise BadInput(f"The grace time must be from 0 to {_LONGEST_SECONDS} seconds.")
    title = f"{seat_name(host, ())}'s table"
    return Terms(
        title,
        rules.game,
        rules.terms(),
        sealed,
        turn_seconds and float(turn_seconds),
        float(grace_seconds),
    )


def checked_bots(rules: Rules, players: int | None, wanted: int | Sequence[str], *, seat: bool) -> list[str]:
    """The level of each bot, if there are seats for them."""
    if players is not None:
        rules.check_players(players)
    room = (players or max(rules.players)) - seat
    count = wanted if isinstance(wanted, int) else len(wanted)
    if not 0 <= count <= room:
        raise BadInput(f"This table has room for 0 to {room} bots, not {count}.")
    levels = [USUAL] * wanted if isinstance(wanted, int) else list(wanted)
    for level in levels:
        bots.named(level)
    return levels


@dataclass(slots=True)
class Chair:
    name: str
    bot: str | None = None
    peer: Peer | None = None


class Lobby:
    def __init__(self, terms: Terms, players: int | None) -> None:
        self.terms = terms
        self._rules = rules_of(terms)
        self.players = players
        """The match starts by itself with this many."""
        self.size = players or max(self._rules.players)
        self.chairs: list[Chair] = []

    @property
    def names(self) -> list[str]:
        return [chair.name for chair in self.chairs]

    @property
    def is_due(self) -> bool:
        return len(self.chairs) == self.players

    def seat(self, peer: Peer) -> None:
        if self.terms.sealed and peer.key is None:
            raise Refusal(
                "key_needed", "A sealed table needs a client with a key, to lock and sign the tiles."
            )
        self._make_room(" You can still watch, with --watch.")
        peer.name = seat_name(peer.hello.name, self.names)
        self.chairs.append(Chair(peer.name, peer=peer))

    def add_bot(self, level: str) -> None:
        self._make_room()
        names = self.names
        free = next(name for name in _BOT_NAMES if name not in names)
        self.chairs.append(Chair(seat_name(free, names), bot=_level(level)))

    def set_bot(self, seat: int, level: str) -> None:
        chair = self.chair(seat)
        if chair.bot is None:
            raise Refusal("no_seat", f"{chair.name} is not a bot.")
        chair.bot = _level(level)

    def swap(self, seat: int, other: int) -> None:
        self.chairs[other], self.chairs[seat] = self.chair(seat), self.chair(other)

    def chair(self, seat: int) -> Chair:
        if not 0 <= seat < len(self.chairs):
            raise Refusal("no_seat", "Nobody sits there.")
        return self.chairs[seat]

    def check_count(self) -> None:
        try:
            self._rules.check_players(len(self.chairs))
        except BadInput as error:
            advice = " Wait for friends, or add bots." * (len(self.chairs) < min(self._rules.players))
            raise Refusal("players", f"{error}{advice}") from None

    def sitters(self) -> tuple[Sitter, ...]:
        return tuple(
            Sitter(chair.name, key=chair.peer.key, address=chair.peer.address)
            if chair.peer
            else Sitter(chair.name, bot=chair.bot)
            for chair in self.chairs
        )

    def _make_room(self, otherwise: str = "") -> None:
        if len(self.chairs) >= self.size:
            raise Refusal("full", f"All {self.size} seats are taken.{otherwise}")


def _level(level: str) -> str:
    if level not in bots.LEVELS:
        raise Refusal("no_bot", f"The bots are {', '.join(bots.LEVELS)}.")
    return level
