"""Finality: when a quorum has signed a round's result, so that it can no longer be dropped.

Invariants:
- A voter signs only one end of a round, so two ends cannot both be signed by a majority.
- The host that recorded an end is exempt, since its own record shows whether that became final. So its
  signature counts only while it hosts.
"""

from dataclasses import dataclass, field

from p2pdomino.node.record.roster import Roster


@dataclass(slots=True)
class Pending:
    """The latest `round_over`, until it is final."""

    author: bytes | None
    """The host that recorded it, until there is another."""
    signers: set[bytes | None] = field(default_factory=set)

    def host_changed(self) -> None:
        self.signers.discard(self.author)
        self.author = None

    def witnesses(self, roster: Roster) -> set[bytes]:
        """A host without a seat has no signature but that of the entry."""
        seatless = self.author if roster.seat_of(self.author) is None else None
        return set(filter(None, (*self.signers, seatless)))

    def awaited(self, roster: Roster) -> list[int]:
        """The voters that have not signed, and have not been given up."""
        unsigned = roster.nodes - self.witnesses(roster)
        return [n for n, seat in enumerate(roster.seats) if seat.key in unsigned and not seat.stand_in]

    def is_final(self, roster: Roster) -> bool:
        """Half will do once the table has given the rest up, who could only go on by a person's choice."""
        witnesses = self.witnesses(roster)
        return roster.is_majority(witnesses) or (roster.may_go_on(witnesses) and not self.awaited(roster))
