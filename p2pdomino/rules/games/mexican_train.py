"""A train for each player, and one for all."""

from p2pdomino.rules.blocking import Blocking
from p2pdomino.rules.drawing import Drawing
from p2pdomino.rules.game import Deal, Game, Length, Parts
from p2pdomino.rules.games import chicken_foot
from p2pdomino.rules.house import House, choice
from p2pdomino.rules.layouts.trains import OwnTrains
from p2pdomino.rules.opening import (
    Centre,
)
from p2pdomino.rules.scoring import OwnHand
from p2pdomino.rules.tiles import double_set

_BLOCKED = "when the boneyard is empty and everyone has passed in a row, with no new mark placed"


def parts(house: House) -> Parts:
    return Parts(
        opening=Centre(12),
        shape=OwnTrains(chain=house["first_turn"] == "chain"),
        drawing=Drawing("one"),
        blocking=Blocking(_BLOCKED, tie="shared"),
        scoring=OwnHand(double_blank=int(house["double_blank"]) or None),
    )


GAME = Game(
    name="mexican-train",
    title="Mexican Train",
    pitch="Build your own train, and play on others when they stall.",
    tiles=double_set(12),
    deal=Deal({2: 15, 3: 15, 4: 15, 5: 12, 6: 12, 7: 10, 8: 10}),
    length=Length(rounds=13, most_rounds=13),
    own_rules=(
        choice("first_turn", "First turn", "One tile, or a chain on your own train.", "one", "chain"),
        chicken_foot.DOUBLE_BLANK._replace(default=0),
    ),
    parts=parts,
)
