"""The plainest game: no drawing."""

from p2pdomino.phrases import games as say
from p2pdomino.phrases.rulebook import NOBODY_CAN
from p2pdomino.rules.blocking import Blocking
from p2pdomino.rules.drawing import NO_DRAWING
from p2pdomino.rules.game import Deal, Game, Length, Parts
from p2pdomino.rules.house import House, choice
from p2pdomino.rules.layouts.line import TwoEnds
from p2pdomino.rules.opening import HighestDouble
from p2pdomino.rules.scoring import Difference
from p2pdomino.rules.tiles import double_set

DEAL = Deal({2: 7, 3: 5, 4: 5})
TIE = choice("tie", say.TIE, say.TIE_HELP, "nobody", "lightest_tile")


def blocking(house: House) -> Blocking:
    return Blocking(NOBODY_CAN, tie="nobody", lightest_tile=house["tie"] == "lightest_tile")


def parts(house: House) -> Parts:
    return Parts(
        opening=HighestDouble(),
        shape=TwoEnds(),
        drawing=NO_DRAWING,
        blocking=blocking(house),
        scoring=Difference(),
    )


GAME = Game(
    name="block",
    title=say.BLOCK,
    pitch=say.BLOCK_PITCH,
    tiles=double_set(6),
    deal=DEAL,
    length=Length(target=100),
    own_rules=(TIE,),
    parts=parts,
)
