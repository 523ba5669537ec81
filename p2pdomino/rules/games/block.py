"""Block: the basic game, with no drawing."""

from p2pdomino.i18n import phrase
from p2pdomino.rules.game import Game, Length, Parts, SetAndHands
from p2pdomino.rules.house import House, choice
from p2pdomino.rules.parts.blocking import Blocking
from p2pdomino.rules.parts.opening import HighestDouble
from p2pdomino.rules.parts.scoring import Difference
from p2pdomino.rules.tiles import double_set

DEAL = SetAndHands(double_set(6), {2: 7, 3: 5, 4: 5})
TIE = choice(
    "tie",
    phrase("Tied hands"),
    phrase("Who wins a blocked round between equal hands."),
    "nobody",
    "lightest_tile",
)


def blocking(house: House) -> Blocking:
    return Blocking(lightest_tile=house.get("tie") == "lightest_tile")


def parts(house: House) -> Parts:
    return Parts(opening=HighestDouble(), blocking=blocking(house), scoring=Difference())


GAME = Game(
    name="block",
    title=phrase("Block", context="game"),
    pitch=phrase("No drawing: play what you were dealt, and shut the others out."),
    deal=DEAL,
    length=Length(target=100),
    own_rules=(TIE,),
    parts=parts,
)
