"""A train for each player, and one for all."""

from p2pdomino.i18n import phrase
from p2pdomino.rules.game import Game, Length, Parts, SetAndHands
from p2pdomino.rules.games import chicken_foot, spinner
from p2pdomino.rules.house import House, choice
from p2pdomino.rules.layouts.trains import OwnTrains
from p2pdomino.rules.parts.blocking import Blocking
from p2pdomino.rules.parts.drawing import Drawing
from p2pdomino.rules.parts.opening import Centre
from p2pdomino.rules.parts.scoring import OwnHand
from p2pdomino.rules.tiles import double_set

_DOUBLE_NINE = SetAndHands(double_set(9), {2: 12, 3: 11, 4: 10, 5: 8, 6: 7, 7: 6, 8: 5}, ours=True)
_BLOCKED = phrase(
    "The round is blocked when the boneyard is empty and everyone has passed in a row, with no new mark"
    " placed."
)


def parts(house: House) -> Parts:
    return Parts(
        opening=Centre(spinner.top(house, int(house["set"]))),
        shape=OwnTrains(chain=house["first_turn"] == "chain"),
        drawing=Drawing("one"),
        blocking=Blocking(_BLOCKED, tie="shared"),
        scoring=OwnHand(double_blank=int(house["double_blank"]) or None),
        deal=_DOUBLE_NINE if house["set"] == 9 else None,
    )


GAME = Game(
    name="mexican-train",
    title=phrase("Mexican Train", context="game"),
    pitch=phrase("Build your own train, and play on others when they stall."),
    deal=SetAndHands(double_set(12), {2: 15, 3: 15, 4: 15, 5: 12, 6: 12, 7: 10, 8: 10}),
    length=Length(rounds=13, most_rounds=13),
    own_rules=(
        choice(
            "first_turn",
            phrase("First turn"),
            phrase("One tile, or a chain on your own train."),
            "one",
            "chain",
        ),
        chicken_foot.DOUBLE_BLANK._replace(default=0),
        choice("set", phrase("Set of tiles"), phrase("The highest double of the set."), 12, 9),
        spinner.first_double(12),
    ),
    parts=parts,
)
