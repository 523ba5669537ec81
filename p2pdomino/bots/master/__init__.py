"""`master`: Monte Carlo search like `strong`'s, with a rollout policy that was learnt by self-play."""

from random import Random

from p2pdomino.bots.master.search import MoveSearch
from p2pdomino.rules import Move, View


def master(view: View, rng: Random) -> Move:
    return MoveSearch(view, rng).best()
