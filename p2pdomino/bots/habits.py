"""What a sound player does without thinking: shed pips and doubles, keep wilds, lead to one's own suits.

`steady` builds on these habits. `strong` plays every seat by them, and reads the others' moves by them.

Invariants:
- A move's appeal, in pips, is `fixed + each * (hand & kin).bit_count()`, plus what it scores at once. That
  shape is what makes it cheap enough to be asked thousands of times for one decision.
- Appeal only orders moves. What is legal, and what it scores, is asked of the engine.
"""

from functools import lru_cache
from typing import NamedTuple

from p2pdomino.rules import WILD, Move, Position, Rules, View
from p2pdomino.rules.layouts.cross import CrossLayout
from p2pdomino.rules.layouts.trains import TrainsLayout
from p2pdomino.rules.layouts.tree import TreeLayout
from p2pdomino.rules.moves import TRAIN_NAMES
from p2pdomino.rules.tiles import bits_of


class Appeal(NamedTuple):
    fixed: float
    each: float
    kin: int


class Taste(NamedTuple):
    """What things are worth on one kind of layout, beside a pip's 1."""

    double: float  # a double fits half as many ends as another tile
    follower: float  # each tile in hand that could follow this one
    point: float = 0  # each point scored at once
    pip: float = 1
    wild: float = 0  # each wild half given up
    own_train: float = 0
    neighbour: float = 0  # each tile in hand that this one might have led to on one's own train


_LINE = Taste(double=9, follower=4, wild=-14)
_SCORING = 30  # a tile that scores what is usual in its game
_TASTES: dict[type, Taste] = {
    CrossLayout: Taste(double=8, follower=4),
    TreeLayout: Taste(double=9, follower=3, wild=-18),
    TrainsLayout: Taste(double=25, follower=4, own_train=8, neighbour=-2),
}
_IDLE = Appeal(-60, 0, 0)  # to draw or pass when a tile could be laid


class Habits(dict[Move, Appeal]):
    """The appeal of each move to one seat, worked out when it is first needed."""

    def __init__(self, rules: Rules, taste: Taste, train: str | None) -> None:
        self.rules, self.taste, self.train = rules, taste, train

    def __missing__(self, move: Move) -> Appeal:
        self[move] = appeal = self._appeal(move)
        return appeal

    def _appeal(self, move: Move) -> Appeal:
        tile, taste = move.tile, self.taste
        if tile is None:
            return _IDLE
        fixed = taste.pip * self.rules.cost(tile) + taste.double * tile.is_double
        fixed += taste.wild * self.rules.parts.shape.fit.wildness(tile)
        followers = suit(self.rules, move.outward) & ~tile.bit
        if self.train is None:
            return Appeal(fixed, taste.follower, followers)
        if move.end == self.train or tile.is_double:
            return Appeal(fixed + taste.own_train, taste.follower, followers)
        return Appeal(fixed, taste.neighbour, followers | suit(self.rules, move.touching) & ~tile.bit)

    def favouring(self, extra: dict[Move, float]) -> "Habits":
        """These habits, with some moves liked more or less."""
        twin = Habits(self.rules, self.taste, self.train)
        twin.update(self.copy())
        for move, more in extra.items():
            twin[move] = self[move]._replace(fixed=self[move].fixed + more)
        return twin

    def at(self, position: Position, move: Move) -> Appeal:
        """A move's appeal with its points counted in."""
        fixed, each, kin = appeal = self[move]
        if not self.taste.point:
            return appeal
        return Appeal(fixed + self.taste.point * position.points_for(move), each, kin)

    def rate(self, position: Position, hand: int, move: Move) -> float:
        fixed, each, kin = self.at(position, move)
        return fixed + each * (hand & kin).bit_count()

    def choose(self, position: Position, hand: int, moves: tuple[Move, ...]) -> Move:
        """The move that `rate` puts first, written out since the search spends its time here."""
        best, most, point = moves[0], -1e9, self.taste.point
        for move in moves:
            fixed, each, kin = self[move]
            fixed += each * (hand & kin).bit_count()
            if point:
                fixed += point * position.points_for(move)
            if fixed > most:
                best, most = move, fixed
        return best


def position_of(view: View) -> Position:
    """The public position behind a view, as a copy that a bot may play on."""
    return view.position.copy()


def habits_of(position: Position, seat: int) -> Habits:
    layout = type(position.layout)
    train = TRAIN_NAMES[seat] if layout is TrainsLayout else None
    return _shared(position.plan.rules, layout, train)


@lru_cache(maxsize=32)
def _shared(rules: Rules, layout: type, train: str | None) -> Habits:
    parts = rules.parts
    point = _SCORING / parts.in_play.usual if parts.in_play else 0
    pip = 0 if parts.blocking.compared == "nobody" else 1
    return Habits(rules, _TASTES.get(layout, _LINE)._replace(point=point, pip=pip), train)


@lru_cache(maxsize=256)
def suit(rules: Rules, half: int) -> int:
    """The tiles with the number that goes against a half. A wild half favours nobody, so it has no suit."""
    needed = rules.parts.shape.fit.needs(half)
    return 0 if half == WILD else bits_of(tile for tile in rules.tiles if needed in (tile.high, tile.low))
