"""A linear move heuristic: shed pips and doubles, keep wilds, lead to one's own long suits.

`steady` builds on it. `strong` uses it as its rollout policy and as its model of the other players.

Invariants:
- A move's score, in pips, is `base + per_tile * (hand & related).bit_count()`, plus what it scores at once.
  That form makes it cheap enough to evaluate thousands of times for one decision.
- The score only orders moves. The engine says what is legal, and what it scores.
"""

from functools import lru_cache
from typing import NamedTuple

from p2pdomino.rules import WILD, Move, Position, Rules
from p2pdomino.rules.layouts.cross import CrossLayout
from p2pdomino.rules.layouts.trains import TrainsLayout
from p2pdomino.rules.layouts.tree import TreeLayout
from p2pdomino.rules.moves import TRAIN_NAMES
from p2pdomino.rules.tiles import bits_of


class MoveFeatures(NamedTuple):
    """The terms of one move's score. `related` is a bit set of tiles."""

    base: float
    per_tile: float
    related: int


class Coefficients(NamedTuple):
    """What each feature of a move is worth on one kind of layout, in pips."""

    double: float  # a double fits half as many ends as another tile
    follower: float  # each tile in hand that could follow this one
    point: float = 0  # each point scored at once
    pip: float = 1
    wild: float = 0  # each wild half given up
    own_train: float = 0
    neighbour: float = 0  # each tile in hand that this one might have led to on one's own train


_LINE = Coefficients(double=9, follower=4, wild=-14)
_SCORING = 30  # a tile that scores what is usual in its game
_BY_LAYOUT: dict[type, Coefficients] = {
    CrossLayout: Coefficients(double=8, follower=4),
    TreeLayout: Coefficients(double=9, follower=3, wild=-18),
    TrainsLayout: Coefficients(double=25, follower=4, own_train=8, neighbour=-2),
}
_NEEDLESS_DRAW = MoveFeatures(-60, 0, 0)  # to draw or pass when a tile could be laid


class Heuristic(dict[Move, MoveFeatures]):
    """The terms of each move for one seat, cached when they are first needed."""

    def __init__(self, rules: Rules, coefficients: Coefficients, train: str | None) -> None:
        self.rules, self.coefficients, self.train = rules, coefficients, train

    def __missing__(self, move: Move) -> MoveFeatures:
        self[move] = terms = self._terms(move)
        return terms

    def _terms(self, move: Move) -> MoveFeatures:
        tile, coefficients = move.tile, self.coefficients
        if tile is None:
            return _NEEDLESS_DRAW
        base = coefficients.pip * self.rules.cost(tile) + coefficients.double * tile.is_double
        base += coefficients.wild * self.rules.parts.shape.fit.wildness(tile)
        followers = suit(self.rules, move.outward) & ~tile.bit
        if self.train is None:
            return MoveFeatures(base, coefficients.follower, followers)
        if move.end == self.train or tile.is_double:
            return MoveFeatures(base + coefficients.own_train, coefficients.follower, followers)
        return MoveFeatures(
            base, coefficients.neighbour, followers | suit(self.rules, move.touching) & ~tile.bit
        )

    def adjusted(self, extra: dict[Move, float]) -> "Heuristic":
        """A copy, with these amounts added to some moves' scores."""
        clone = Heuristic(self.rules, self.coefficients, self.train)
        clone.update(self.copy())
        for move, more in extra.items():
            clone[move] = self[move]._replace(base=self[move].base + more)
        return clone

    def at(self, position: Position, move: Move) -> MoveFeatures:
        """A move's terms, with the points that it scores in this position."""
        base, per_tile, related = terms = self[move]
        if not self.coefficients.point:
            return terms
        return MoveFeatures(base + self.coefficients.point * position.points_for(move), per_tile, related)

    def rate(self, position: Position, hand: int, move: Move) -> float:
        base, per_tile, related = self.at(position, move)
        return base + per_tile * (hand & related).bit_count()

    def choose(self, position: Position, hand: int, moves: tuple[Move, ...]) -> Move:
        """The move that `rate` puts first. `rate` is inlined, since rollouts spend their time here."""
        best, most, point = moves[0], -1e9, self.coefficients.point
        for move in moves:
            base, per_tile, related = self[move]
            base += per_tile * (hand & related).bit_count()
            if point:
                base += point * position.points_for(move)
            if base > most:
                best, most = move, base
        return best


def heuristic_for(position: Position, seat: int) -> Heuristic:
    layout = type(position.layout)
    train = TRAIN_NAMES[seat] if layout is TrainsLayout else None
    return _cached(position.plan.rules, layout, train)


@lru_cache(maxsize=32)
def _cached(rules: Rules, layout: type, train: str | None) -> Heuristic:
    parts = rules.parts
    point = _SCORING / parts.in_play.usual if parts.in_play else 0
    pip = 0 if parts.blocking.compared == "nobody" else 1
    return Heuristic(rules, _BY_LAYOUT.get(layout, _LINE)._replace(point=point, pip=pip), train)


@lru_cache(maxsize=256)
def suit(rules: Rules, half: int) -> int:
    """The tiles with the number that goes against a half. A wild half favours nobody, so it has no suit."""
    needed = rules.parts.shape.fit.needs(half)
    return 0 if half == WILD else bits_of(tile for tile in rules.tiles if needed in (tile.high, tile.low))
