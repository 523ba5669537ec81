"""Spinner Dominoes: the double-nine set with eleven wild tiles."""

from p2pdomino.errors import BadInput
from p2pdomino.i18n import phrase
from p2pdomino.rules.game import Game, Length, Parts, SetAndHands
from p2pdomino.rules.house import AUTO, House, HouseRule, choice
from p2pdomino.rules.layouts.tree import Branching
from p2pdomino.rules.parts.blocking import Blocking
from p2pdomino.rules.parts.drawing import Drawing
from p2pdomino.rules.parts.opening import RoundsDouble
from p2pdomino.rules.parts.scoring import OwnHand
from p2pdomino.rules.tiles import WILDS, double_set

BLOCKING = Blocking(
    phrase("The round is blocked as soon as no double waits and no unplayed tile fits an end."),
    tie="shuffler",
)
DRAW = choice(
    "draw",
    phrase("Tiles to draw"),
    phrase("How many tiles you draw when you cannot play."),
    "one",
    "until_playable",
)
DOUBLE_PENALTY = choice(
    "double_penalty", phrase("Doubles cost"), phrase("What a double left in your hand counts."), "pips", 20
)


def first_double(highest: int) -> HouseRule:
    about = phrase("For a short game: the rounds run from this double down to 0-0.")
    some = (AUTO, *range(3, highest, 3))
    usual = phrase("the highest", context="first double")
    return HouseRule(
        "first_double", phrase("First double"), about, AUTO, some, range(highest + 1), usual=usual
    )


def top(house: House, highest: int) -> int:
    """The number on the first round's double."""
    first = int(house.get("first_double", highest))
    if first > highest:
        too_high = phrase("The first double can be {most} at most with this set, not {given}.")
        raise BadInput(too_high.format(most=highest, given=first))
    return first


def drawing(house: House) -> Drawing:
    return Drawing("one" if house["draw"] == "one" else "until_playable")


def double_penalty(house: House) -> int | None:
    return None if house["double_penalty"] == "pips" else int(house["double_penalty"])


def parts(house: House) -> Parts:
    arms, wild_outward = int(house["opening_arms"]), bool(house["wild_outward"])
    return Parts(
        opening=RoundsDouble(top(house, 9), wilds=True),
        shape=Branching(opening_waits=2, optional_arms=arms - 2, wilds=True, wild_outward=wild_outward),
        drawing=drawing(house),
        blocking=BLOCKING._replace(ours=True),
        scoring=OwnHand(double=double_penalty(house), wilds=True),
    )


GAME = Game(
    name="spinner",
    title=phrase("Spinner", context="game"),
    pitch=phrase("Wild tiles and branching doubles; the lowest total wins."),
    deal=SetAndHands(double_set(9) + WILDS, {2: 14} | dict.fromkeys(range(3, 9), 7)),
    length=Length(rounds=10, most_rounds=10),
    own_rules=(
        choice(
            "opening_arms",
            phrase("First double's arms"),
            phrase("Arms on the opening double; it waits for only two."),
            2,
            4,
        ),
        choice(
            "wild_outward",
            phrase("Wild half outward"),
            phrase("A tile may be laid with its wild half showing."),
            True,
            False,
        ),
        DRAW,
        DOUBLE_PENALTY,
        first_double(9),
    ),
    parts=parts,
)
