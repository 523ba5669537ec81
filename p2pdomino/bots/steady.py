"""`steady`: the move heuristic, and one move of lookahead for going out, blocking and shutting out."""

from collections.abc import Sequence

from p2pdomino.bots.heuristic import heuristic_for
from p2pdomino.bots.runs import best_run
from p2pdomino.rules import Move, Position, View
from p2pdomino.rules.play.inference import HandConstraints, infer_hands
from p2pdomino.rules.tiles import tiles_of

# In pips, like the heuristic.
_GOING_OUT = 1000
_SHUTTING_OUT_NEXT = 20  # the next player is known to lack every end
_SHUTTING_OUT_PARTNER = -6
_BLOCKING = 2  # each pip by which the others' hands should outweigh ours when the round is blocked


def steady(view: View) -> Move:
    ratings = rate_moves(view, infer_hands(view.position))
    return max(ratings, key=ratings.__getitem__)


def rate_moves(view: View, constraints: Sequence[HandConstraints]) -> dict[Move, float]:
    """How good each legal move looks."""
    position, hand = view.position.copy(), view.hand_bits
    return {move: _rate(position, hand, move, constraints) for move in view.legal_moves}


def _rate(position: Position, hand: int, move: Move, constraints: Sequence[HandConstraints]) -> float:
    seat = position.turn
    assert seat is not None
    rating = heuristic_for(position, seat).rate(position, hand, move)
    if move.tile is None:
        return rating
    after = position.copy()
    after.apply(move)
    hand ^= move.tile.bit
    if not hand or after.cut_short:
        return rating + _GOING_OUT

    rating += best_run(after, seat, hand).value

    team = position.team_of(seat)
    if after.turn is None:
        return rating + _BLOCKING * _lightness(after, team, seat, hand)
    fits = after.playable & ~hand
    for other, known in enumerate(constraints):
        if other != seat and position.counts[other] and not fits & ~known.lacks:
            if other in team:
                rating += _SHUTTING_OUT_PARTNER
            elif other == after.turn:
                rating += _SHUTTING_OUT_NEXT
    return rating


def _lightness(position: Position, team: tuple[int, ...], seat: int, hand: int) -> float:
    """By how much the lightest rivals should outweigh this team, if each unseen tile is an average one."""
    rules = position.plan.rules
    unseen = tiles_of(position.unplayed & ~hand)
    average = sum(map(rules.cost, unseen)) / len(unseen)
    costs = [count * average for count in position.counts]
    costs[seat] = sum(map(rules.cost, tiles_of(hand)))
    ours: list[float] = []
    theirs: list[float] = []
    for side in rules.parts.blocking.sides(position.plan.teams, position.players, seat):
        (ours if side[0] in team else theirs).append(sum(costs[member] for member in side))
    return min(theirs) - min(ours) if ours else 0
