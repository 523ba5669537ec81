"""The plainest game: no drawing."""

from p2pdomino.rules.blocking import NOBODY_CAN, Blocking
from p2pdomino.rules.drawing import NO_DRAWING
from p2pdomino.rules.game import Deal, Game, Length, Parts
from p2pdomino.rules.house import House, choice
from p2pdomino.rules.layouts.line import TwoEnds
from p2pdomino.rules.opening import (
    HighestDouble,
)
from p2pdomino.rules.scoring import Difference
from p2pdomino.rules.tiles import double_set

DEAL = Deal({2: 7, 3: 5, 4: 5})
TIE = choice("tie", "Tied hands", "Who wins a blocked round between equal hands.", "nobody", "lightest_tile")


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
    title="Block",
    pitch="No drawing: play what you were dealt, and shut the others out.",
    tiles=double_set(6),
    deal=DEAL,
    length=Length(target=100),
    own_rules=(TIE,),
    parts=parts,
)
