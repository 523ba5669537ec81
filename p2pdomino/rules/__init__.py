"""The rules engine, for games that connect tiles. Games are made from shared parts.

A Position is what everyone knows, a Round is a position with every hand, and a View is a position with one.
Playing needs only the standard library.
"""

from p2pdomino.rules.description import caveat, describe, house_rules, summary, variations
from p2pdomino.rules.ends import End
from p2pdomino.rules.games import GAMES, GROUPS
from p2pdomino.rules.house import HouseRule
from p2pdomino.rules.layouts.pictures import Branch, Laid, Line, Train, Trains, Tree
from p2pdomino.rules.moves import DRAW, PASS, IllegalMove, Move, Played
from p2pdomino.rules.play.dealing import Lot, draw_lot, lot_draws
from p2pdomino.rules.play.judge import judge_unseen
from p2pdomino.rules.play.match import Match
from p2pdomino.rules.play.plan import Opener, Plan
from p2pdomino.rules.play.position import Position
from p2pdomino.rules.play.round import Round, View
from p2pdomino.rules.result import Award, Result
from p2pdomino.rules.ruleset import Rules
from p2pdomino.rules.tiles import WILD, Tile

__all__ = [
    "DRAW",
    "GAMES",
    "GROUPS",
    "PASS",
    "WILD",
    "Award",
    "Branch",
    "End",
    "HouseRule",
    "IllegalMove",
    "Laid",
    "Line",
    "Lot",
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
    "caveat",
    "describe",
    "draw_lot",
    "house_rules",
    "judge_unseen",
    "lot_draws",
    "summary",
    "variations",
]
