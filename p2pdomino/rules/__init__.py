"""The rules engine: nine games made from shared parts, with the standard library alone.

A Position is what everyone knows, a Round is a position with every hand, and a View is a position with one.
"""

from p2pdomino.rules.description import describe, house_rules, summary
from p2pdomino.rules.ends import End
from p2pdomino.rules.games import GAMES
from p2pdomino.rules.house import HouseRule
from p2pdomino.rules.layouts.base import Laid
from p2pdomino.rules.layouts.line import Line
from p2pdomino.rules.layouts.trains import Train, Trains
from p2pdomino.rules.layouts.tree import Branch, Tree
from p2pdomino.rules.lot import draw_lot
from p2pdomino.rules.match import Match
from p2pdomino.rules.moves import DRAW, PASS, IllegalMove, Move, Played
from p2pdomino.rules.plan import Opener, Plan, Result
from p2pdomino.rules.position import Position
from p2pdomino.rules.round import Round
from p2pdomino.rules.ruleset import Rules
from p2pdomino.rules.tiles import WILD, Tile
from p2pdomino.rules.view import View

__all__ = [
    "DRAW",
    "GAMES",
    "PASS",
    "WILD",
    "Branch",
    "End",
    "HouseRule",
    "IllegalMove",
    "Laid",
    "Line",
    "Match",
    "Move",
    "Opener",
    "Plan",
    "Played",
    "Position",
    "Result",
    "Round",
    "Rules",
    "Tile",
    "Train",
    "Trains",
    "Tree",
    "View",
    "describe",
    "draw_lot",
    "house_rules",
    "summary",
]
