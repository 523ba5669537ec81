"""A round with every hand known: a position, the hands, and the order of the boneyard.

Invariants:
- Every tile of the plan is in exactly one place: a hand, the boneyard's last `position.boneyard` tiles, or on
  the table.
- Only `play` advances the position. It keeps `turn` and `_legal`, the legal moves of that seat, up to date,
  so playing one of them needs no judging.
"""

import re
from collections.abc import Iterable, Sequence

from p2pdomino.errors import BadInput
from p2pdomino.phrases import rulesets as say
from p2pdomino.phrases.values import quoted
from p2pdomino.rules.dealing import Seed, plan_first_round, plan_round, shuffle_for
from p2pdomino.rules.judge import judge
from p2pdomino.rules.moves import DRAW, Move
from p2pdomino.rules.plan import Opener, Plan, Result
from p2pdomino.rules.position import Position
from p2pdomino.rules.refusals import round_over
from p2pdomino.rules.ruleset import Rules
from p2pdomino.rules.settling import settle
from p2pdomino.rules.tiles import Tile, bits_of, tiles_of
from p2pdomino.rules.view import View

Tiles = str | Iterable[Tile | str]


class Round:
    """One deal, played out. Make one with `deal`, `arranged` or `dealt`."""

    __slots__ = ("_boneyard", "_drawn", "_hands", "_legal", "_result", "position", "turn")

    def __init__(
        self, position: Position, hands: list[int], boneyard: Sequence[Tile], drawn: Tile | None = None
    ) -> None:
        self.position = position
        self._hands = hands
        self._boneyard = boneyard
        self._drawn = drawn
        self._result: Result | None = None
        self.turn = turn = position.turn  # the seat to move, or None when the round is over
        self._legal = () if turn is None else position.moves_for(hands[turn], drawn)

    @classmethod
    def deal(cls, rules: Rules, players: int, seed: Seed = None) -> "Round":
        """The first round of a match."""
        plan = plan_first_round(rules, players)
        return cls.dealt(plan, *shuffle_for(plan, seed))

    @classmethod
    def dealt(cls, plan: Plan, order: Sequence[Tile], starter: int) -> "Round":
        """Deal a shuffle of `plan.tiles`: a run of tiles to each seat in turn, and the rest to be drawn."""
        size = plan.hand_size
        dealt = size * plan.players
        bits = [tile.bit for tile in order]
        hands = [sum(bits[first : first + size]) for first in range(0, dealt, size)]
        # A tile that came twice would carry, and leave the sum with fewer bits than there are tiles.
        if len(bits) != len(plan.tiles) or sum(bits) != plan.bits:
            raise BadInput(say.NOT_A_DEAL)
        _check_seat(starter, plan.players)
        return cls(Position(plan, starter, _opener(plan, hands)), hands, order[dealt:])

    @classmethod
    def arranged(
        cls, rules: Rules, hands: Sequence[Tiles], boneyard: Tiles = "", starter: int = 0, number: int = 1
    ) -> "Round":
        """A round with chosen hands, of any size. Tiles that are not named follow those in `boneyard`."""
        players = len(hands)
        rules.changed(hand_size="auto").check_players(players)
        _check_seat(starter, players)
        last = rules._definition.length.most_rounds if rules._parts.opening.double(1) else None
        if type(number) is not int or number < 1 or (last is not None and number > last):
            raise BadInput(say.NO_SUCH_ROUND(game=rules.title_phrase, given=quoted(number)))
        plan = plan_round(rules, players, number, (0,) * players, None)

        held, rest = [_read(hand) for hand in hands], _read(boneyard)
        if not all(held):
            raise BadInput(say.EMPTY_HAND)
        free = dict.fromkeys(plan.tiles, True)
        for tile in (tile for tiles in (*held, rest) for tile in tiles):
            if not free.pop(tile, False):
                raise BadInput((say.NAMED_TWICE if tile in plan.tiles else say.NOT_IN_ROUND)(tile=tile))
        bits = [bits_of(hand) for hand in held]
        return cls(
            Position(plan, starter, _opener(plan, bits), [len(hand) for hand in held]), bits, [*rest, *free]
        )

    @property
    def opener(self) -> Opener | None:
        return self.position.opener

    @property
    def result(self) -> Result | None:
        """None until the round is over."""
        if self.turn is None and self._result is None:
            self._result = settle(self.position, tuple(map(tiles_of, self._hands)))
        return self._result

    @property
    def scores(self) -> tuple[int, ...]:
        """This round's points so far, by seat."""
        return (self.result or self.position).scores

    def legal_moves(self) -> tuple[Move, ...]:
        """Each different outcome at least once, in a stable order: end by end, then `draw` or `pass`."""
        return self._legal

    def play(self, move: Move | Tile | str) -> Move:
        """Make a move for the seat in turn and return its canonical form. IllegalMove changes nothing."""
        position, hands, seat = self.position, self._hands, self.turn
        if seat is None:
            raise round_over()
        if type(move) is not Move or move not in self._legal:
            move = judge(position, move, hands[seat], self._drawn)
        if move.tile is not None:
            hands[seat] ^= move.tile.bit
        elif move is DRAW:
            self._drawn = self._boneyard[-position.boneyard]
            hands[seat] |= self._drawn.bit
        position.apply(move)
        self.turn = seat = position.turn
        self._legal = () if seat is None else position.moves_for(hands[seat], self._drawn)
        return move

    def hand(self, seat: int) -> tuple[Tile, ...]:
        _check_seat(seat, len(self._hands))
        return tiles_of(self._hands[seat])

    def view(self, seat: int | None) -> View:
        """All that a seat may know; for None, all that a watcher may."""
        if seat is None:
            return View(self.position, None, 0, None)
        _check_seat(seat, len(self._hands))
        return View(self.position, seat, self._hands[seat], self._drawn)

    def copy(self) -> "Round":
        twin = object.__new__(Round)
        twin.position, twin._hands = self.position.copy(), self._hands.copy()
        twin._boneyard, twin._drawn = self._boneyard, self._drawn
        twin.turn, twin._legal, twin._result = self.turn, self._legal, self._result
        return twin

    __copy__ = copy


def _opener(plan: Plan, hands: Sequence[int]) -> Opener | None:
    for tile in plan.calls:
        for seat, hand in enumerate(hands):
            if hand & tile.bit:
                return Opener(seat, tile)
    return None


def _check_seat(seat: int, players: int) -> None:
    if type(seat) is not int or not 0 <= seat < players:
        raise BadInput(say.NO_SUCH_SEAT(last=players - 1, given=quoted(seat)))


def _read(tiles: Tiles) -> list[Tile]:
    named = re.findall(r"[^\s,]+", tiles) if isinstance(tiles, str) else tiles
    return [tile if isinstance(tile, Tile) else Tile.parse(tile) for tile in named]
