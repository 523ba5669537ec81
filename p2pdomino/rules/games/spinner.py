"""Spinner Dominoes: the double-nine set with eleven wild tiles."""

from p2pdomino.errors import BadInput
from p2pdomino.phrases import games as say
from p2pdomino.phrases.rulebook import NOTHING_WAITS_OR_FITS
from p2pdomino.phrases.rulesets import ABOVE_THE_SET
from p2pdomino.rules.game import Game, Length, Parts, SetAndHands
from p2pdomino.rules.house import AUTO, House, HouseRule, choice
from p2pdomino.rules.layouts.tree import Branching
from p2pdomino.rules.parts.blocking import Blocking
from p2pdomino.rules.parts.drawing import Drawing
from p2pdomino.rules.parts.opening import RoundsDouble
from p2pdomino.rules.parts.scoring import OwnHand
from p2pdomino.rules.tiles import WILDS, double_set

BLOCKING = Blocking(NOTHING_WAITS_OR_FITS, tie="shuffler")
DRAW = choice("draw", say.TILES_TO_DRAW, say.TILES_TO_DRAW_HELP, "one", "until_playable")
DOUBLE_PENALTY = choice("double_penalty", say.DOUBLE_PENALTY, say.DOUBLE_PENALTY_HELP, "pips", 20)


def first_double(highest: int) -> HouseRule:
    some = (AUTO, *range(3, highest, 3))
    return HouseRule("first_double", say.FIRST_DOUBLE, say.FIRST_DOUBLE_HELP, AUTO, some, range(highest + 1))


def top(house: House, highest: int) -> int:
    """The number on the first round's double."""
    first = int(house.get("first_double", highest))
    if first > highest:
        raise BadInput(ABOVE_THE_SET(most=highest, given=first))
    return first


def drawing(house: House) -> Drawing:
    return Drawing("one" if house["draw"] == "one" else "until_playable")


def double_penalty(house: House) -> int | None:
    return None if house["double_penalty"] == "pips" else int(house["double_penalty"])


def parts(house: House) -> Parts:
    return Parts(
        opening=RoundsDouble(top(house, 9), wilds=True),
        shape=Branching(
            opening_waits=2,
            optional_arms=int(house["opening_arms"]) - 2,
            wilds=True,
            wild_outward=bool(house["wild_outward"]),
        ),
        drawing=drawing(house),
        blocking=BLOCKING._replace(ours=True),
        scoring=OwnHand(double=double_penalty(house), wilds=True),
    )


GAME = Game(
    name="spinner",
    title=say.SPINNER,
    pitch=say.SPINNER_PITCH,
    deal=SetAndHands(double_set(9) + WILDS, {2: 14} | dict.fromkeys(range(3, 9), 7)),
    length=Length(rounds=10, most_rounds=10),
    own_rules=(
        choice("opening_arms", say.OPENING_ARMS, say.OPENING_ARMS_HELP, 2, 4),
        choice("wild_outward", say.WILD_OUTWARD, say.WILD_OUTWARD_HELP, True, False),
        DRAW,
        DOUBLE_PENALTY,
        first_double(9),
    ),
    parts=parts,
)
