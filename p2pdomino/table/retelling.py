"""A host's whole record, sent because it does not continue the guest's copy, and whether to accept it.

Invariants:
- A host never goes back on its own entries, so honest copies part only at a take-over.
- A host that was cut off can finish one round alone, but never two, so no more than one is let go of.
"""

from p2pdomino.errors import TableLost
from p2pdomino.fair.dealers import Dealer
from p2pdomino.table.events import Notice
from p2pdomino.table.ledger import Ledger
from p2pdomino.wire import limits
from p2pdomino.wire.frames import Malformed, unpack


class Retelling:
    def __init__(self, mine: Ledger, length: int) -> None:
        self._mine, self._length = mine, length
        self._size = self._shared = 0
        self.rest: list[bytes] = []
        """The host's entries from where the two copies part."""

    @property
    def is_whole(self) -> bool:
        return self._shared + len(self.rest) == self._length

    def add(self, frame: bytes) -> None:
        self._size += len(frame)
        if self._size > limits.RECORD_BYTES + limits.FRAME_BYTES:
            raise Malformed("the record is over the size limit")
        if not self.rest and self._mine.chain.frames[self._shared : self._shared + 1] == [frame]:
            self._shared += 1
        else:
            self.rest.append(frame)

    def accept(self, dealer: Dealer) -> tuple[Ledger | None, Notice | None]:
        """The part that both copies share (none, for a rematch), and what to tell the player of the rest."""
        mine = self._mine
        shared, dropped = mine.chain.frames[: self._shared], mine.chain.frames[self._shared :]
        if not shared:
            return None, None
        theirs = Ledger.read(shared + self.rest, dealer)
        forked = any(unpack(first)["type"] == "take_over" for first in dropped[:1] + self.rest[:1])
        if not forked or len(theirs.outcomes) < len(mine.outcomes) - 1:
            raise TableLost("The host's record no longer agrees with yours, so you left the table.")
        kept = Ledger.read(shared, dealer)
        void = f"any moves that were made here meanwhile, from round {kept.match.number} on, are void"
        return kept, Notice("set_aside", f"The table went on elsewhere: {void}.")
