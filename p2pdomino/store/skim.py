"""A fast, partial reading of a record, for lists. Only a `Ledger` proves a record right."""

from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar

from p2pdomino.node.record.chain import NO_MATCH_ENTRY, Chain, Damaged
from p2pdomino.node.record.roster import seats_of
from p2pdomino.store import record_file
from p2pdomino.wire import entries
from p2pdomino.wire.frames import Malformed, unpack
from p2pdomino.wire.text import clean_title

E = TypeVar("E", bound=entries.Entry)


class Skim:
    """Decodes only the entries that are asked for. Raises `BadInput` or `Damaged`, as its methods do."""

    def __init__(self, source: Path | record_file.Stored) -> None:
        self.frames, self.torn = record_file.read(source) if isinstance(source, Path) else source
        self._bytes = b"".join(self.frames)
        if not isinstance(match_entry := self._entry(0), entries.Match):
            raise Damaged((), NO_MATCH_ENTRY)
        self.match_entry = match_entry
        self.game = clean_title(match_entry.terms.game)
        given_away = reversed(list(self.newest_first(entries.Seated)))
        sitters = dict(enumerate(match_entry.seats)) | {each.seat: each.sitter for each in given_away}
        self.seats = dict(zip(sitters, seats_of(list(sitters.values())), strict=True))
        """Who has each seat at the record's end."""
        self.names = tuple(seat.name for seat in self.seats.values())

    def newest_first(self, kind: type[E]) -> Iterator[E]:
        tag = str(kind.__struct_config__.tag).encode()
        if tag in self._bytes:
            for n in reversed(range(len(self.frames))):
                if tag in self.frames[n] and isinstance(entry := self._entry(n), kind):
                    yield entry

    def every_entry(self) -> list[entries.Entry | None]:
        return [self._entry(n) for n in range(len(self.frames))]

    def check_summary(self) -> None:
        """Check only what a list shows: the first entry is signed, and the end agrees."""
        if not Chain().is_next(self.frames[0], self.match_entry.host):
            raise Damaged(())
        end = next(self.newest_first(entries.MatchOver), None)
        last = next(self.newest_first(entries.RoundOver), None)
        if end and last:
            totals = end.totals
            leaders = [tuple(n for n, t in enumerate(totals) if t == best(totals)) for best in (min, max)]
            if totals[: len(last.totals)] != last.totals or end.winners not in leaders:
                raise Damaged(self.frames[:-1])

    def check_last_signature(self) -> None:
        """That one signature covers every byte before it."""
        chain = Chain()
        for frame in self.frames[:-1]:
            chain.append(frame, self.match_entry.host)
        keys = (self.match_entry.host, *(seat.key for seat in self.seats.values()))
        if not any(key and chain.is_next(self.frames[-1], key) for key in keys):
            raise Damaged(chain.frames)

    def _entry(self, n: int) -> entries.Entry | None:
        try:
            return entries.ENTRIES.read(unpack(self.frames[n]))
        except Malformed:
            raise Damaged(self.frames[:n]) from None
