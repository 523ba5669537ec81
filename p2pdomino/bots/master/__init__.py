"""`master`: a search like `strong`'s, around an instinct that was learnt by self-play."""

from random import Random

from p2pdomino.bots.master.search import Search
from p2pdomino.rules import Move, View


def master(view: View, chance: Random) -> Move:
    return Search(view, chance).best()
