"""A disk that holds the bytes of a real record file, and loses whatever was not flushed."""

from p2pdomino.errors import BadInput
from p2pdomino.store.record_file import FIRST_LINE, parse


class Disk:
    def __init__(self):
        self.secrets = None
        self.frames = []
        self._flushed = 0
        """In entries."""
        self._tail = b""
        self.wanted, self._wanted_secrets = [], None
        """What the program has asked for, which a full disk does not hold."""
        self._is_full = False

    def holds(self, number):
        """Through a power cut, unless it is full, which is no fault of the node."""
        return self._is_full or number < self._flushed

    def fill(self):
        self._is_full = True

    def make_room(self):
        if self._is_full:
            self._is_full, self.frames = False, list(self.wanted)
            self.keep(self._wanted_secrets)

    def abandon(self):
        """The program has stopped. Returns whether the disk was too full for all that it asked for."""
        lost = self._is_full and (self.wanted, self._wanted_secrets) != (self.frames, self.secrets)
        self.wanted, self._wanted_secrets = list(self.frames), self.secrets
        return lost

    def write(self, start, frames, *, flush):
        assert start <= len(self.wanted), "a write left a gap in the record"
        self.wanted[start:] = frames
        if self._is_full:
            return
        self.frames[start:] = frames
        self._flushed = len(self.frames) if flush else min(self._flushed, start)

    def tear(self, start, frames, chance):
        """The process dies in the middle of this write."""
        self.write(start, (), flush=False)
        data = b"".join(frames)
        self._tail = b"" if self._is_full else data[: chance.randint(0, len(data))]

    def keep(self, secrets):
        """The seat file is replaced whole, after the record is flushed."""
        self._wanted_secrets = secrets
        if not self._is_full:
            self.secrets, self._flushed = secrets, len(self.frames)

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
