"""Who has won how many of the matches at this table. People keep their names when seats change."""

from collections import Counter

from p2pdomino.phrases import Phrase
from p2pdomino.table.scene import Scene
from p2pdomino.words import evening


class Tally:
    def __init__(self) -> None:
        self._matches = 0
        self._wins: Counter[str] = Counter()

    def count(self, over: Scene) -> None:
        """A match that was ended before any round had been played is not counted."""
        if over.outcomes:
            self._matches += 1
            self._wins.update(
                {each.name: int(seat in over.winners) for seat, each in enumerate(over.players)}
            )

    @property
    def told(self) -> Phrase | None:
        return evening.tally(self._matches, self._wins.most_common()) if self._matches else None
