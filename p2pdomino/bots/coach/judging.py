"""Grading the moves of one turn, with `master`'s search.

Invariants:
- A judgement follows from the view and the seed. Tiles that the seat could not see never get here.
- A grade follows from the loss and the game's scale alone. A loss that is not well clear of the search's
  standard error gets the benefit of the doubt: it counts for less than a mistake.
"""

from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from p2pdomino.bots.coach.explaining import explain
from p2pdomino.bots.coach.scale import Grade, Scale
from p2pdomino.bots.master.search import MistakeTest, MoveSearch
from p2pdomino.bots.master.utility import swing
from p2pdomino.errors import BadInput
from p2pdomino.i18n import Phrase, phrase
from p2pdomino.rules import Move, View

_CLEAR = 2.5  # standard errors

ONLY_MOVE = phrase("It is your only move.")


class _Budget(NamedTuple):
    rivals: int  # moves that a decision is compared with
    work: int
    extra_work: int


# Matches with the larger sets have far more decisions, and no more seconds.
_USUAL, _WITH_A_LARGE_SET = _Budget(4, 24_000, 260_000), _Budget(3, 6_000, 30_000)


@dataclass(frozen=True)
class Assessment:
    move: Move
    loss: float
    """The points that it is expected to give away beside the best move."""
    noise: float
    """The standard error of `loss`."""
    phrase: Phrase = field(repr=False)

    @property
    def reason(self) -> str:
        """What speaks for the move, in English."""
        return str(self.phrase)


@dataclass(frozen=True)
class Decision:
    view: View
    move: Move
    best: Move
    loss: float
    grade: Grade
    reason: Phrase
    """What speaks for `best`."""

    @property
    def scale(self) -> Scale:
        return Scale.of(swing(self.view.rules))


def assess(view: View, seed: int = 0) -> list[Assessment]:
    """The legal moves, best first."""
    moves = view.legal_moves
    if not moves:
        raise BadInput(phrase("Moves can only be assessed when it is the seat's turn."))
    if len(moves) == 1:
        return [Assessment(moves[0], 0.0, 0.0, ONLY_MOVE)]
    search = _search(view, seed)
    leader = search.race(sorted(moves, key=search.prior_loss), search.budget)
    gaps = {move: search.gap(leader, move) for move in moves if move is not leader}
    others = [
        Assessment(
            move, max(0.0, gap.points), gap.noise, explain(view, move, leader, search.gap(move, leader))
        )
        for move, gap in sorted(gaps.items(), key=lambda pair: pair[1])
    ]
    return [Assessment(leader, 0.0, 0.0, _why(view, search, leader, list(gaps))), *others]


def judge(view: View, move: Move, seed: int = 0) -> Decision:
    """Grade a move that was made, in a turn with a choice."""
    search, move = _search(view, seed), _as_offered(view, move)
    budget = _WITH_A_LARGE_SET if view.rules.has_large_set else _USUAL
    rivals = [rival for rival in search.promising() if rival is not move][: budget.rivals]
    scale = Scale.of(search.swing)
    best = search.race([move, *rivals], budget.work, MistakeTest(move, scale.mistake, budget.extra_work))
    loss, noise = search.gap(best, move)
    loss = round(loss if loss >= _CLEAR * noise else min(loss, scale.mistake - 0.01), 2)
    if loss <= 0:
        return Decision(view, move, move, 0.0, "best", _why(view, search, move, rivals))
    return Decision(view, move, best, loss, scale.grade(loss), _why(view, search, best, [move]))


def looks_sound(view: View, move: Move) -> bool:
    """By the evaluator alone: far rougher than `judge`, and a thousand times as quick."""
    search = MoveSearch(view, Random(0))
    return search.prior_loss(_as_offered(view, move)) < Scale.of(search.swing).mistake / 2


def has_choice(view: View) -> bool:
    """Where a last tile goes is no choice, unless it changes the score."""
    moves = view.legal_moves
    if len(view.hand) > 1 or not all(move.tile for move in moves):
        return len(moves) > 1
    ends = [view.after(move) for move in moves]
    return len(moves) > 1 and (ends[0].turn is not None or len({end.scores for end in ends}) > 1)


def _search(view: View, seed: int) -> MoveSearch:
    return MoveSearch(view, Random(f"{seed} {view.number} {len(view.history)} {view.hand}"))


def _why(view: View, search: MoveSearch, best: Move, others: list[Move]) -> Phrase:
    """Beside the next best. Whoever has two tiles to choose from does not wonder about drawing."""
    other = min(others, key=lambda move: (move.tile is None, search.gap(best, move)))
    return explain(view, best, other, search.gap(best, other))


def _as_offered(view: View, move: Move) -> Move:
    """Of ends with the same effect, only one is named among the legal moves."""
    if move in view.legal_moves:
        return move
    effects: dict[str | None, object] = {end.name: view.position.layout.effect(end) for end in view.ends}
    return next(
        legal
        for legal in view.legal_moves
        if (legal.tile, legal.outward, effects.get(legal.end)) == (move.tile, move.outward, effects[move.end])
    )
