"""A disk that holds the bytes of a real record file, and loses whatever was not flushed."""

from p2pdomino.errors import BadInput
from p2pdomino.store.record_file import FIRST_LINE, parse


class Disk:
    def __init__(self):
        self.keepsake = None
        self.frames = []
        self._flushed = 0
        """In entries."""
        self._tail = b""

    def write(self, start, frames, *, flush):
        assert start <= len(self.frames), "a write left a gap in the record"
        self.frames[start:] = frames
        self._flushed = len(self.frames) if flush else min(self._flushed, start)

    def tear(self, start, frames, chance):
        """The process dies in the middle of this write."""
        self.write(start, (), flush=False)
        data = b"".join(frames)
        self._tail = data[: chance.randint(0, len(data))]

    def keep(self, keepsake):
        """The seat file is replaced whole, after the record is flushed."""
        self.keepsake, self._flushed = keepsake, len(self.frames)

    def crash(self, chance, *, power_cut):
        data = FIRST_LINE + b"".join(self.frames) + self._tail
        if power_cut:
            safe = self._flushed and len(FIRST_LINE) + sum(map(len, self.frames[: self._flushed]))
            data = data[: chance.choice([safe, chance.randint(safe, len(data))])]
        try:
            self.frames = parse(data).frames
        except BadInput:
            self.frames = []
        self._tail = b""
        self._flushed = len(self.frames) if power_cut else min(self._flushed, len(self.frames))
