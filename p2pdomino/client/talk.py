"""The chat and the table's news so far."""

from collections import deque

from p2pdomino.client.view_model import Talk

_KEPT = 200
_NEWS_READ = 10
"""News this many seconds old stops being recent with the player's next move."""


class TalkLog:
    def __init__(self) -> None:
        self._said: deque[tuple[float, Talk]] = deque(maxlen=_KEPT)
        self._read_until = float("-inf")

    def add(self, talk: Talk, now: float) -> None:
        self._said.append((now, talk))

    def moved(self, now: float) -> None:
        self._read_until = now - _NEWS_READ

    @property
    def whole(self) -> tuple[Talk, ...]:
        return tuple(talk for _, talk in self._said)

    @property
    def recent(self) -> tuple[Talk, ...]:
        return tuple(talk for time, talk in self._said if talk.name or time > self._read_until)
