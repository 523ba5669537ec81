"""Spinner Dominoes: the double-nine set with eleven wild tiles."""

from p2pdomino.rules.blocking import Blocking
from p2pdomino.rules.drawing import Drawing
from p2pdomino.rules.game import Deal, Game, Length, Parts
from p2pdomino.rules.house import House, choice
from p2pdomino.rules.layouts.tree import Branching
from p2pdomino.rules.opening import (
    RoundsDouble,
)
from p2pdomino.rules.scoring import OwnHand
from p2pdomino.rules.tiles import WILDS, double_set

BLOCKING = Blocking("as soon as no double waits and no unplayed tile fits an end", tie="shuffler")
DRAW = choice(
    "draw", "Tiles to draw", "How many tiles you draw when you cannot play.", "one", "until_playable"
)
DOUBLE_PENALTY = choice(
    "double_penalty", "Doubles cost", "What a double left in your hand counts.", "pips", 20
)


def drawing(house: House) -> Drawing:
    return Drawing("one" if house["draw"] == "one" else "until_playable")


def double_penalty(house: House) -> int | None:
    return None if house["double_penalty"] == "pips" else int(house["double_penalty"])


def parts(house: House) -> Parts:
    return Parts(
        opening=RoundsDouble(9, wilds=True),
        shape=Branching(
            opening_waits=2,
            optional_arms=int(house["opening_arms"]) - 2,
            wilds=True,
            wild_outward=bool(house["wild_outward"]),
        ),
        drawing=drawing(house),
        blocking=BLOCKING,
        scoring=OwnHand(double=double_penalty(house), wilds=True),
    )


GAME = Game(
    name="spinner",
    title="Spinner",
    pitch="Wild tiles and branching doubles; the lowest total wins.",
    tiles=double_set(9) + WILDS,
    deal=Deal({2: 14} | dict.fromkeys(range(3, 9), 7)),
    length=Length(rounds=10, most_rounds=10),
    own_rules=(
        choice(
            "opening_arms", "First double's arms", "Arms on the opening double; it waits for only two.", 2, 4
        ),
        choice(
            "wild_outward", "Wild half outward", "A tile may be laid with its wild half showing.", True, False
        ),
        DRAW,
        DOUBLE_PENALTY,
    ),
    parts=parts,
)
