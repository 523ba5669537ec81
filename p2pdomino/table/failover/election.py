"""Looking for the rest of the table, after the host was lost or while a host is cut off from most guests.

Every node answers `seek` with its standing. A live host is always right, and is joined. Without one, the
longest record among a majority takes over. Two nodes may both try: only one can gather enough guests to go
on, and the other yields to it.
"""

from typing import NamedTuple

from p2pdomino.fair.keys import signed_by
from p2pdomino.record import statements
from p2pdomino.record.roster import Roster
from p2pdomino.table.effects import Link, World
from p2pdomino.wire import limits
from p2pdomino.wire.addresses import Address
from p2pdomino.wire.messages import Seek, Standing

Rank = tuple[int, int, int]

_POLL_SECONDS, _SLOW_POLL_SECONDS = 0.35, 2.0
_ANSWER_SECONDS = 1.5
"""How long a question stays open, and how long its answer is believed."""


class Sighting(NamedTuple):
    standing: Standing
    address: Address
    at: float

    @property
    def rank(self) -> Rank:
        return self.standing.rounds, self.standing.term, self.standing.length

    def keeps_up_with(self, mine: Rank) -> bool:
        """A host that was cut off and replaced can have finished one round alone, but never two."""
        rounds, term, _ = mine
        return self.standing.rounds >= rounds - (self.standing.term > term)


class _Question(NamedTuple):
    address: Address
    nonce: bytes
    at: float


class Search:
    def __init__(self, world: World, table: bytes, since: float) -> None:
        self._world, self._table = world, table
        self.since = since
        """When the host was last heard."""
        self.began = world.now
        self.questions: dict[Link, _Question] = {}
        self.answered = False
        self._next_poll = world.now
        self._sightings: dict[bytes, Sighting] = {}

    @property
    def is_due(self) -> bool:
        return self._world.now >= self._next_poll

    def poll(self, addresses: list[Address], *, urgent: bool) -> None:
        now = self._world.now
        for link, question in list(self.questions.items()):
            if now - question.at >= _ANSWER_SECONDS:
                self.hang_up(link)
        self._next_poll = now + (_POLL_SECONDS if urgent else _SLOW_POLL_SECONDS)
        for address in addresses:
            link, nonce = self._world.dial(address), self._world.random(16)
            self.questions[link] = _Question(address, nonce, now)
            self._world.send(link, Seek(limits.PROTOCOL, nonce))

    def hear(self, link: Link, standing: Standing, roster: Roster | None) -> None:
        address, nonce, _ = self.questions[link]
        sighting = Sighting(standing, address, self._world.now)
        statement = statements.standing(self._table, nonce, standing.role, sighting.rank, standing.address)
        if (roster is None or roster.knows(standing.key)) and signed_by(
            standing.key, statement, standing.proof
        ):
            self._sightings[standing.key] = sighting
            self.answered = True

    def hang_up(self, link: Link) -> None:
        del self.questions[link]
        self._world.close(link)

    def end(self) -> None:
        for link in list(self.questions):
            self.hang_up(link)

    def forget(self, sighting: Sighting) -> None:
        del self._sightings[sighting.standing.key]

    def sightings(self, *roles: str) -> list[Sighting]:
        fresh = self._world.now - _ANSWER_SECONDS
        return [seen for seen in self._sightings.values() if seen.at > fresh and seen.standing.role in roles]

    def hosts_to_join(self, mine: Rank, *, unless_live: bytes | None) -> list[Sighting]:
        """Live hosts, or else those whose record is no shorter. `unless_live` narrows the latter to one."""
        live = [seen for seen in self.sightings("live") if seen.keeps_up_with(mine)]
        gathering = [
            seen
            for seen in self.sightings("host")
            if seen.rank >= mine and unless_live in (None, seen.standing.key)
        ]
        return live or gathering

    def must_yield(self, mine: Rank, *, live: bool) -> bool:
        """For a host: whether some other node has the better claim to the table."""
        _, term, _ = mine
        for seen in self.sightings("live"):
            if seen.keeps_up_with(mine) and (not live or seen.standing.term > term):
                return True
        return not live and any(seen.rank > mine for seen in self.sightings("host", "waiting", "willing"))

    def is_first(self, key: bytes, mine: Rank, roster: Roster) -> bool:
        """Of the nodes without a host, whether this one has the longest record, and then the next seat."""
        ranks = {seen.standing.key: seen.rank for seen in self.sightings("waiting", "willing")} | {key: mine}
        heirs = [heir for seat in roster.after_host() if (heir := roster.seats[seat].key) in ranks and heir]
        return max(heirs, key=ranks.__getitem__, default=None) == key

    def elects(self, key: bytes, mine: Rank, roster: Roster, *, counts: bool) -> bool:
        """Whether a majority has given the host up, and this node is the one of them to take over."""
        willing = {seen.standing.key for seen in self.sightings("willing")} | ({key} if counts else set())
        return roster.is_majority(willing) and self.is_first(key, mine, roster)
