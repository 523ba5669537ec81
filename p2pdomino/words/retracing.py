"""The table as it was at each move of a round, which is what a sentence about that move describes."""

from collections.abc import Iterator
from functools import lru_cache

from p2pdomino.rules import Played, View


def retraced(view: View, first: int) -> Iterator[tuple[View, Played, View]]:
    """Each move from the `first` on, between a watcher's views before and after it."""
    position = view._position.at_the_deal()
    for _, move in view.history[:first]:
        position.apply(move)
    before = View.of(position, None)
    for played in view.history[first:]:
        position.apply(played.move)
        yield before, played, (before := View.of(position, None))


@lru_cache(maxsize=2)
def around(view: View, at: int) -> tuple[View, Played, View]:
    """One move, as `retraced` gives it."""
    before, played, after = next(retraced(view, at))
    return before, played, view if at == len(view.history) - 1 else after
