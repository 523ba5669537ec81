"""What a move comes to on one deal: played out by instinct, and solved as well when the end is near.

Invariants:
- `work` is the only clock, so a slow machine plays the same game. One unit takes a few microseconds.
- Where there is no instinct, the engine plays the deal out by `strong`'s habits.
"""

from collections.abc import Sequence
from math import inf
from random import Random

from p2pdomino.bots.habits import Habits, habits_of
from p2pdomino.bots.lookahead import Lookahead
from p2pdomino.bots.master.fast_state import FastState
from p2pdomino.bots.master.policy import Memory, Playout, Policy
from p2pdomino.bots.master.stakes import Stakes
from p2pdomino.bots.runs import habits_after
from p2pdomino.rules import Move, Position, Result, Round
from p2pdomino.rules.play.sampling import Sample
from p2pdomino.rules.play.settling import settle
from p2pdomino.rules.tiles import tiles_of

_ENDGAME, _ENDGAME_WITH_SLEEPERS = 12, 8  # tiles in the hands
_DEEPEST, _DEEPEST_OF_ALL = 2_000, 90_000  # work for one move on a guessed deal; for all on a known one


class _Engine(Lookahead):
    """`strong`'s lookahead, playing for the match."""

    def __init__(self, position: Position, stakes: Stakes) -> None:
        super().__init__(position)
        self._stakes = stakes

    def solve_by(self, move: Move, guess: Sample, limit: int) -> float:
        return self._alpha_beta(self._start.copy(), list(guess.hands), move, -inf, inf, limit)

    def _worth(self, position: Position, hands: Sequence[int]) -> float:
        self.work += 4
        return self._stakes.worth(settle(position, tuple(map(tiles_of, hands))))


def play_on(game: Round, memory: Memory, instinct: Policy | None, playout: Playout | None) -> Result:
    """Finish a round: by habit until a sketch can take over. Both `game` and `memory` change."""
    position = game.position
    while (seat := game.turn) is not None:
        if instinct and playout and _can_sketch(position):
            rest = [tile.bit for tile in game.boneyard]
            return playout.finish(memory.sketch(position, instinct.ground).dealt(game.hand_bits, rest))
        move = habits_of(position, seat).choose(position, game.hand_bits[seat], game.legal_moves())
        memory.note(position, move)
        game.play(move)
    assert game.result is not None
    return game.result


def _can_sketch(position: Position) -> bool:
    """At the start of an ordinary turn."""
    return position.turn is not None and bool(position.layout.ends) and position.log[-1][0] != position.turn


class Trials:
    def __init__(self, position: Position, hand: int, instinct: Policy | None, memory: Memory) -> None:
        assert position.turn is not None
        self._position, self._hand, self._seat = position, hand, position.turn
        self._instinct, self._memory = instinct, memory
        self._stakes = Stakes(position.plan, position.turn)
        self._engine = _Engine(position, self._stakes)
        self._playout = Playout(instinct, position, position.turn) if instinct else None
        self._starts: dict[Move, FastState | None] = {}
        self._habits: dict[Move, list[Habits]] = {}
        self._settled: dict[tuple[Move, tuple[int, ...]], float] = {}
        two_sides = len(position.plan.teams) == 2 and not position.drawable
        self.face_up = position.players == 2 and not position.boneyard
        """The other hand is all that is unseen."""
        most = _ENDGAME_WITH_SLEEPERS if position.boneyard else _ENDGAME
        self.solving = self.face_up or (two_sides and sum(position.counts) <= most)

    @property
    def work(self) -> int:
        return self._engine.work + (self._playout.work if self._playout else 0)

    def stop_solving(self, chance: Random) -> None:
        self.solving = False
        if self.face_up and self._playout:
            self._playout.wobble = chance

    def worth(self, move: Move, guess: Sample) -> float:
        """Raises TooDeep while `solving`."""
        if not self.solving:
            return self._played_out(move, guess)
        if (key := (move, guess.hands)) not in self._settled:
            limit = _DEEPEST_OF_ALL if self.face_up else self._engine.work + _DEEPEST
            solved = self._engine.solve_by(move, guess, limit)
            # Players see less than a solver and more than an instinct, unless there is nothing left to hide.
            self._settled[key] = solved if self.face_up else (solved + self._played_out(move, guess)) / 2
        return self._settled[key]

    def _played_out(self, move: Move, guess: Sample) -> float:
        if self._playout is None:
            if move not in self._habits:
                self._habits[move] = habits_after(self._position, self._hand, move)
            return self._engine.play_out(move, guess, self._habits[move])
        if move not in self._starts:
            self._starts[move] = self._start(move)
        if (start := self._starts[move]) and move.tile:
            sketch = start.dealt(guess.hands, [tile.bit for tile in guess.boneyard] if start.drawable else ())
            sketch.hands[self._seat] ^= move.tile.bit
            return self._stakes.worth(self._playout.finish(sketch))
        game = Round(self._position.copy(), list(guess.hands), guess.boneyard, drawn=move.tile)
        memory = self._memory.copy()
        memory.note(game.position, move)
        game.play(move)
        self._playout.work += 10
        return self._stakes.worth(play_on(game, memory, self._instinct, self._playout))

    def _start(self, move: Move) -> FastState | None:
        """The sketch after a move, if it is the same on every deal."""
        after, memory = self._position.copy(), self._memory.copy()
        memory.note(after, move)
        after.apply(move)
        assert self._instinct is not None
        return memory.sketch(after, self._instinct.ground) if move.tile and _can_sketch(after) else None
