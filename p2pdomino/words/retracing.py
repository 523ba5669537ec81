"""The table as it was at each move of a round, which is what a sentence about that move describes."""

from collections.abc import Iterator

from p2pdomino.rules import DRAW, Played, Position, View


def retraced(view: View, first: int) -> Iterator[tuple[View, Played, View]]:
    """Each move from the `first` on, between a watcher's views before and after it."""
    counts = list(view.counts)
    for seat, move in view.history:
        counts[seat] += 1 if move.tile else -(move is DRAW)
    position = Position(view._position.plan, view.starter, view.opener, counts)
    for _, move in view.history[:first]:
        position.apply(move)
    before = View.of(position, None)
    for played in view.history[first:]:
        position.apply(played.move)
        yield before, played, (before := View.of(position, None))
