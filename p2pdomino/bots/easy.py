"""A beginner: lays a tile whenever one fits, likes to be rid of big ones, and never looks ahead."""

from random import Random

from p2pdomino.rules import Move, View

_WHIM = 0.5  # how often it lays the first tile that catches its eye


def easy(view: View, chance: Random) -> Move:
    costs = {move: view.rules.cost(move.tile) for move in view.legal_moves if move.tile}
    if not costs:
        return view.legal_moves[0]
    least = 0 if chance.random() < _WHIM else max(costs.values())
    return chance.choice([move for move, cost in costs.items() if cost >= least])
