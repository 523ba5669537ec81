"""Spinner's branching doubles, without the wild tiles."""

from p2pdomino.i18n import phrase
from p2pdomino.rules.game import Game, Length, Parts, SetAndHands
from p2pdomino.rules.games import spinner
from p2pdomino.rules.house import House, HouseRule, choice
from p2pdomino.rules.layouts.tree import Branching
from p2pdomino.rules.parts.opening import RoundsDouble
from p2pdomino.rules.parts.scoring import OwnHand
from p2pdomino.rules.tiles import double_set

DOUBLE_BLANK = HouseRule(
    "double_blank",
    phrase("0-0 costs"),
    phrase("What 0-0 counts when left in your hand."),
    50,
    (0, 25, 50),
    range(1001),
)


def parts(house: House) -> Parts:
    return Parts(
        opening=RoundsDouble(spinner.top(house, 9)),
        shape=Branching(opening_waits=int(house["opening_arms"])),
        drawing=spinner.drawing(house),
        blocking=spinner.BLOCKING,
        scoring=OwnHand(double=spinner.double_penalty(house), double_blank=int(house["double_blank"])),
    )


GAME = Game(
    name="chicken-foot",
    title=phrase("Chicken Foot", context="game"),
    pitch=phrase("Every double grows three toes; do not be caught with 0-0."),
    deal=SetAndHands(double_set(9), dict.fromkeys(range(2, 8), 7) | {8: 6}),
    length=Length(rounds=10, most_rounds=10),
    own_rules=(
        choice(
            "opening_arms",
            phrase("First double's arms"),
            phrase("Tiles that the opening double waits for."),
            4,
            6,
        ),
        DOUBLE_BLANK,
        spinner.DRAW,
        spinner.DOUBLE_PENALTY,
        spinner.first_double(9),
    ),
    parts=parts,
)
