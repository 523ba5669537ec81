"""Leader election: comparing the `standing` with which each node answers a `seek`, and counting votes.

A live host is always right, and is joined. Without one, the longest record among a majority takes over. Two
nodes may both try: only one can gather enough guests to go on, and the other yields to it.
"""

from typing import NamedTuple

from p2pdomino.fair.keys import signed_by
from p2pdomino.node.context import NodeContext
from p2pdomino.node.effects import LinkId
from p2pdomino.node.record import statements
from p2pdomino.node.record.ledger import Ledger, Rank
from p2pdomino.node.record.roster import Roster
from p2pdomino.wire.addresses import Address
from p2pdomino.wire.fields import Vote
from p2pdomino.wire.messages import ElectionRole, Standing

ANSWER_SECONDS = 1.5
"""How long a probe stays open, and how long its answer is believed."""


class Probe(NamedTuple):
    """A `seek` that awaits its answer."""

    link: LinkId
    address: Address
    nonce: bytes
    at: float


class Seniority(NamedTuple):
    """Decides which of two lobbies of one table gives way."""

    matches: int
    reopened: bool

    def order(self, key: bytes) -> tuple[int, bool, bytes]:
        # Only a lobby that was reopened looks for others, so only it can be the one to go.
        return self.matches, not self.reopened, key


class Sighting(NamedTuple):
    """Another node's `standing`, and where and when it was heard."""

    standing: Standing
    address: Address
    at: float

    @property
    def rank(self) -> Rank:
        return Rank(self.standing.rounds, self.standing.term, self.standing.length)

    def keeps_up_with(self, mine: Rank) -> bool:
        """A host that was cut off and replaced can have finished one round alone, but never two."""
        return self.standing.rounds >= mine.rounds - (self.standing.term > mine.term)

    def vote_for(self, head: bytes) -> Vote | None:
        key, proof = self.standing.key, self.standing.vote
        return Vote(key, proof) if proof and signed_by(key, statements.vote(head), proof) else None

    def is_signed(self, table: bytes, probe: Probe) -> bool:
        standing = self.standing
        statement = statements.standing(table, probe.nonce, standing.role, self.rank, standing.address)
        return signed_by(standing.key, statement, standing.proof)


class Election:
    """The latest standing of each node, and what follows from them."""

    def __init__(self, context: NodeContext, key: bytes) -> None:
        self._context, self._key = context, key
        self.sightings: dict[bytes | None, Sighting] = {}

    def fresh(self, *roles: ElectionRole) -> list[Sighting]:
        """The recent sightings with one of these roles, or with any."""
        since = self._context.now - ANSWER_SECONDS
        recent = (seen for seen in self.sightings.values() if seen.at > since)
        return [seen for seen in recent if not roles or seen.standing.role in roles]

    def hosts_to_join(self, mine: Rank, *, unless_live: bytes | None) -> list[Sighting]:
        """Live hosts, or else those whose record is no shorter. `unless_live` narrows the latter to one."""
        live = [seen for seen in self.fresh("live") if seen.keeps_up_with(mine)]
        gathering = (seen for seen in self.fresh("host") if seen.rank >= mine)
        return live or [seen for seen in gathering if unless_live in (None, seen.standing.key)]

    def must_yield(self, mine: Rank, *, live: bool) -> bool:
        """For a host: whether some other node has the better claim to the table."""
        for seen in self.fresh("live"):
            if seen.keeps_up_with(mine) and (not live or seen.standing.term > mine.term):
                return True
        if live:
            return False
        # Two that took over at once can have the same rank, and one of them must give way.
        rivals = ((seen.rank, seen.standing.key) > (mine, self._key) for seen in self.fresh("host"))
        return any(rivals) or any(seen.rank > mine for seen in self.fresh("waiting", "willing"))

    def is_first(self, mine: Rank, roster: Roster) -> bool:
        """Of the nodes without a host, whether this one has the longest record, and then the next seat."""
        ranks = {seen.standing.key: seen.rank for seen in self.fresh("waiting", "willing")}
        ranks[self._key] = mine
        heirs = [heir for seat in roster.after_host() if (heir := roster.seats[seat].key) in ranks and heir]
        return max(heirs, key=ranks.__getitem__, default=None) == self._key

    def elects(self, ledger: Ledger, *, counts: bool, needs_votes: bool) -> bool:
        """Whether a majority has given the host up, and this node is the one of them to take over."""
        # A vote for a record that has grown since is asked for again, or the round would be void.
        willing = {
            seen.standing.key
            for seen in self.fresh("willing")
            if seen.vote_for(ledger.chain.head) or not (seen.standing.vote or needs_votes)
        }
        willing |= {self._key} if counts else set()
        return ledger.roster.is_majority(willing) and self.is_first(ledger.rank, ledger.roster)
