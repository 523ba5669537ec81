"""`easy`: lays a tile whenever one fits, often its costliest, and never looks ahead."""

from random import Random

from p2pdomino.rules import Move, View

_EPSILON = 0.5  # how often it lays any tile that fits, in place of its costliest


def easy(view: View, rng: Random) -> Move:
    costs = {move: view.rules.cost(move.tile) for move in view.legal_moves if move.tile}
    if not costs:
        return view.legal_moves[0]
    least = 0 if rng.random() < _EPSILON else max(costs.values())
    return rng.choice([move for move, cost in costs.items() if cost >= least])
