"""Block, with a boneyard."""

from p2pdomino.i18n import phrase
from p2pdomino.rules.game import Game, Length, Parts
from p2pdomino.rules.games import block
from p2pdomino.rules.house import House, choice
from p2pdomino.rules.parts.drawing import Drawing
from p2pdomino.rules.parts.opening import HighestThenWinner

RESERVE = choice("reserve", phrase("Reserve"), phrase("Tiles of the boneyard that are never drawn."), 0, 2)
VOLUNTARY = choice(
    "voluntary_draw", phrase("Draw by choice"), phrase("You may draw even when you could play."), False, True
)
OWN_RULES = (RESERVE, VOLUNTARY, block.TIE)


def drawing(house: House) -> Drawing:
    voluntary, reserve = bool(house.get("voluntary_draw")), int(house["reserve"])
    return Drawing("until_playable", voluntary=voluntary, reserve=reserve, drains=True)


def parts(house: House) -> Parts:
    return block.parts(house)._replace(opening=HighestThenWinner(), drawing=drawing(house))


GAME = Game(
    name="draw",
    title=phrase("Draw", context="game"),
    pitch=phrase("If you cannot play, draw until you can."),
    deal=block.DEAL,
    length=Length(target=100),
    own_rules=OWN_RULES,
    parts=parts,
)
