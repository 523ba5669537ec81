"""A train for each player, and one for all."""

from p2pdomino.phrases import games as say
from p2pdomino.phrases.rulebook import ALL_PASSED
from p2pdomino.rules.blocking import Blocking
from p2pdomino.rules.drawing import Drawing
from p2pdomino.rules.game import Deal, Game, Length, Parts
from p2pdomino.rules.games import chicken_foot
from p2pdomino.rules.house import House, choice
from p2pdomino.rules.layouts.trains import OwnTrains
from p2pdomino.rules.opening import Centre
from p2pdomino.rules.scoring import OwnHand
from p2pdomino.rules.tiles import double_set


def parts(house: House) -> Parts:
    return Parts(
        opening=Centre(12),
        shape=OwnTrains(chain=house["first_turn"] == "chain"),
        drawing=Drawing("one"),
        blocking=Blocking(ALL_PASSED, tie="shared"),
        scoring=OwnHand(double_blank=int(house["double_blank"]) or None),
    )


GAME = Game(
    name="mexican-train",
    title=say.MEXICAN_TRAIN,
    pitch=say.MEXICAN_TRAIN_PITCH,
    tiles=double_set(12),
    deal=Deal({2: 15, 3: 15, 4: 15, 5: 12, 6: 12, 7: 10, 8: 10}),
    length=Length(rounds=13, most_rounds=13),
    own_rules=(
        choice("first_turn", say.FIRST_TURN, say.FIRST_TURN_HELP, "one", "chain"),
        chicken_foot.DOUBLE_BLANK._replace(default=0),
    ),
    parts=parts,
)
