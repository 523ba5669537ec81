"""Two pairs of partners, with the whole double-six set dealt."""

from typing import cast

from p2pdomino.i18n import phrase
from p2pdomino.rules.game import Game, Length, Parts, SetAndHands
from p2pdomino.rules.house import House, HouseRule, choice
from p2pdomino.rules.parts.blocking import Blocking, Compared
from p2pdomino.rules.parts.opening import HighestThenLead, HighestThenRotate
from p2pdomino.rules.parts.scoring import Capicua, TeamPips
from p2pdomino.rules.phrases import our_decision
from p2pdomino.rules.tiles import Tile, double_set

DEAL = SetAndHands(double_set(6), {4: 7})
BLOCKED = choice(
    "blocked",
    phrase("Blocked round"),
    phrase("Whether the lightest player or the lighter team wins."),
    "team",
    "player",
)
LEAD = choice("lead", phrase("Lead"), phrase("Who opens after the first round."), "rotate", "winner")
SCORING_RULES = (
    choice("count", phrase("Pips counted"), phrase("Whose hands the winners score."), "opponents", "all"),
    HouseRule(
        "capicua",
        phrase("Capicua bonus"),
        phrase("For going out with a tile that fits both ends."),
        0,
        (0, 25, 30, 50, 100),
        range(1001),
    ),
)


def always_dealt(house: House) -> Tile | None:
    return Tile(6, 6) if house.get("hand_size", 7) == 7 else None


def opening(house: House, first: Tile | None) -> HighestThenLead:
    if house["lead"] == "rotate":
        later = phrase("After that the lead moves on one seat each round, and opens with any tile.")
        return HighestThenRotate(later, first)
    later = phrase(
        "After that the last winner opens with any tile, or the same opener after a tie. In a blocked round"
        " the winner is the partner with the lighter hand."
    )
    return HighestThenLead(our_decision(later), first)


def blocking(house: House) -> Blocking:
    return Blocking(compared=cast(Compared, house.get("blocked", "team")))


def parts(house: House) -> Parts:
    return Parts(
        opening=opening(house, always_dealt(house)),
        blocking=blocking(house),
        scoring=TeamPips(count_all=house["count"] == "all"),
        bonuses=(Capicua(int(house["capicua"])),) if house["capicua"] else (),
        teams=True,
    )


GAME = Game(
    name="partnership",
    title=phrase("Partnership", context="game"),
    pitch=phrase("Two against two, with every tile dealt."),
    deal=DEAL,
    length=Length(target=100),
    own_rules=(LEAD, *SCORING_RULES),
    parts=parts,
)
