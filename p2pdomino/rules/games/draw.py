"""Block, with a boneyard."""

from p2pdomino.rules.drawing import Drawing
from p2pdomino.rules.game import Game, Length, Parts
from p2pdomino.rules.games import block
from p2pdomino.rules.house import House, choice
from p2pdomino.rules.layouts.line import TwoEnds
from p2pdomino.rules.opening import (
    HighestThenWinner,
)
from p2pdomino.rules.scoring import Difference
from p2pdomino.rules.tiles import double_set

OWN_RULES = (
    choice("reserve", "Reserve", "Tiles of the boneyard that are never drawn.", 0, 2),
    choice("voluntary_draw", "Draw by choice", "You may draw even when you could play.", False, True),
    block.TIE,
)


def drawing(house: House) -> Drawing:
    voluntary, reserve = bool(house["voluntary_draw"]), int(house["reserve"])
    return Drawing("until_playable", voluntary=voluntary, reserve=reserve, drains=True)


def parts(house: House) -> Parts:
    return Parts(
        opening=HighestThenWinner(),
        shape=TwoEnds(),
        drawing=drawing(house),
        blocking=block.blocking(house),
        scoring=Difference(),
    )


GAME = Game(
    name="draw",
    title="Draw",
    pitch="If you cannot play, draw until you can.",
    tiles=double_set(6),
    deal=block.DEAL,
    length=Length(target=100),
    own_rules=OWN_RULES,
    parts=parts,
)
