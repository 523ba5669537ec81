"""`master`: a search like `strong`'s, around an instinct that was learnt by self-play."""

from random import Random

from p2pdomino.bots.master.search import MoveSearch
from p2pdomino.rules import Move, View


def master(view: View, chance: Random) -> Move:
    return MoveSearch(view, chance).best()
