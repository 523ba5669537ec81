"""Draw, with points for ends that add up to a multiple of five."""

from p2pdomino.phrases import games as say
from p2pdomino.phrases.rulebook import MUGGINS
from p2pdomino.rules.game import Game, Length, Parts
from p2pdomino.rules.games import block, draw
from p2pdomino.rules.house import House, choice
from p2pdomino.rules.layouts.cross import CountedEnds
from p2pdomino.rules.parts.in_play import Fives
from p2pdomino.rules.parts.opening import HighestThenWhoWentOut, LotThenWhoWentOut
from p2pdomino.rules.parts.scoring import NearestFive


def parts(house: House) -> Parts:
    teams = bool(house["teams"])
    return Parts(
        opening=LotThenWhoWentOut() if house["opening"] == "lot" else HighestThenWhoWentOut(),
        shape=CountedEnds(four_way=bool(house["four_way"]), note=MUGGINS),
        drawing=draw.drawing(house),
        blocking=block.blocking(house)._replace(compared="team" if teams else "player"),
        scoring=NearestFive(),
        in_play=Fives(),
        teams=teams,
        deal=block.DEAL._replace(sizes={4: block.DEAL.sizes[4]}) if teams else None,
    )


GAME = Game(
    name="all-fives",
    title=say.ALL_FIVES,
    pitch=say.ALL_FIVES_PITCH,
    deal=block.DEAL,
    length=Length(target=150),
    own_rules=(
        choice("four_way", say.FOUR_WAY, say.FOUR_WAY_HELP, True, False),
        choice("teams", say.TEAMS, say.TEAMS_HELP, False, True),
        *draw.OWN_RULES,
        choice("opening", say.OPENING, say.OPENING_HELP, "lot", "highest_double"),
    ),
    parts=parts,
)
