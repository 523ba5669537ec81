"""Two pairs of partners, with the whole double-six set dealt."""

from p2pdomino.phrases import games as say
from p2pdomino.phrases.rulebook import NOBODY_CAN
from p2pdomino.rules.blocking import Blocking
from p2pdomino.rules.drawing import NO_DRAWING
from p2pdomino.rules.game import Deal, Game, Length, Parts
from p2pdomino.rules.house import House, HouseRule, choice
from p2pdomino.rules.layouts.line import TwoEnds
from p2pdomino.rules.opening import HighestThenLead
from p2pdomino.rules.scoring import TeamPips
from p2pdomino.rules.tiles import Tile, double_set

LEAD = choice("lead", say.LEAD, say.LEAD_HELP, "rotate", "winner")
SCORING_RULES = (
    choice("count", say.COUNT, say.COUNT_HELP, "opponents", "all"),
    HouseRule(
        "capicua",
        say.CAPICUA,
        say.CAPICUA_HELP,
        0,
        (0, 25, 30, 50, 100),
        range(1001),
    ),
)


def parts(house: House) -> Parts:
    always_dealt = Tile(6, 6) if house.get("hand_size", 7) == 7 else None
    return Parts(
        opening=HighestThenLead(rotate=house["lead"] == "rotate", always_dealt=always_dealt),
        shape=TwoEnds(),
        drawing=NO_DRAWING,
        blocking=Blocking(NOBODY_CAN, tie="nobody", by_team=True),
        scoring=TeamPips(count_all=house["count"] == "all", capicua=int(house["capicua"])),
        teams=True,
    )


GAME = Game(
    name="partnership",
    title=say.PARTNERSHIP,
    pitch=say.PARTNERSHIP_PITCH,
    tiles=double_set(6),
    deal=Deal({4: 7}),
    length=Length(target=100),
    own_rules=(LEAD, *SCORING_RULES),
    parts=parts,
)
