"""A fork: the host sends its whole record because it diverges from the guest's, which may accept it.

Invariants:
- A host never goes back on its own entries, so honest copies part only at a take-over.
- A result that was shown is never let go of, whether a round's or the match's.
- A seat has a `shuffle` or a `round_over` on disk before it answers it, so it takes over with that entry.
"""

from collections.abc import Sequence

from p2pdomino.errors import TableLost
from p2pdomino.fair.dealers import Dealer
from p2pdomino.i18n import phrase
from p2pdomino.node.record.ledger import Ledger
from p2pdomino.wire import entries, limits
from p2pdomino.wire.frames import Malformed, unpack


class Parted(TableLost):
    """The host's match has diverged from this guest's for good."""

    def __init__(self) -> None:
        super().__init__(phrase("The host's record no longer agrees with yours, so you left the table."))


class Fork:
    def __init__(self, mine: Ledger, length: int) -> None:
        self._mine, self._length = mine, length
        self._size = self._shared = 0
        self.rest: list[bytes] = []
        """The host's entries from where the two copies part."""

    @property
    def theirs(self) -> list[bytes]:
        return self._mine.chain.frames[: self._shared] + self.rest

    def add(self, frame: bytes) -> bool:
        """True once the host's record is whole."""
        self._size += len(frame)
        if self._size > limits.RECORD_BYTES + limits.FRAME_BYTES:
            raise Malformed("the record is over the size limit")
        if not self.rest and self._mine.chain.frames[self._shared : self._shared + 1] == [frame]:
            self._shared += 1
        else:
            self.rest.append(frame)
        return self._shared + len(self.rest) == self._length

    def accept(self, dealer: Dealer, shown: int) -> Ledger | None:
        """The part that both copies share, which must have the `shown` rounds. None for a rematch."""
        frames = self._mine.chain.frames
        if not self._shared:
            return None
        if self._mine.over:
            raise Parted
        dropped, added = _read(frames[self._shared :]), _read(self.rest[:1])
        if not any(isinstance(first, entries.TakeOver) for first in dropped[:1] + added):
            raise Parted
        if added and isinstance(added[0], entries.TakeOver) and _had_on_disk(added[0].seat, dropped):
            raise Parted
        # Nothing is given up for a record that does not hold.
        Ledger.read(self.theirs, dealer)
        kept = Ledger.read(frames[: self._shared], dealer)
        if len(kept.outcomes) < shown:
            raise Parted
        return kept


def _read(frames: Sequence[bytes]) -> list[entries.Entry | None]:
    return [entries.ENTRIES.read(unpack(frame)) for frame in frames]


def _had_on_disk(seat: int, dropped: Sequence[entries.Entry | None]) -> bool:
    """Whether the seat answered a `shuffle` or a `round_over` among these."""
    shuffled = ended = False
    for entry in dropped:
        match entry:
            case entries.Shuffle():
                shuffled = True
            case entries.RoundOver():
                ended = True
            case entries.Stepped(who) if who == seat and shuffled:
                return True
            case entries.Signed(signer) if signer == seat and ended:
                return True
    return False
