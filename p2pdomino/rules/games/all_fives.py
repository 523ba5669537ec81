"""Draw, with points for ends that add up to a multiple of five."""

from p2pdomino.phrases import games as say
from p2pdomino.rules.game import Game, Length, Parts
from p2pdomino.rules.games import block, draw
from p2pdomino.rules.house import House, choice
from p2pdomino.rules.layouts.cross import CountedEnds
from p2pdomino.rules.opening import LotThenWhoWentOut
from p2pdomino.rules.scoring import NearestFive
from p2pdomino.rules.tiles import double_set


def parts(house: House) -> Parts:
    teams = bool(house["teams"])
    return Parts(
        opening=LotThenWhoWentOut(),
        shape=CountedEnds(four_way=bool(house["four_way"])),
        drawing=draw.drawing(house),
        blocking=block.blocking(house)._replace(by_team=teams),
        scoring=NearestFive(),
        teams=teams,
    )


GAME = Game(
    name="all-fives",
    title=say.ALL_FIVES,
    pitch=say.ALL_FIVES_PITCH,
    tiles=double_set(6),
    deal=block.DEAL,
    length=Length(target=150),
    own_rules=(
        choice("four_way", say.FOUR_WAY, say.FOUR_WAY_HELP, True, False),
        choice("teams", say.TEAMS, say.TEAMS_HELP, False, True),
        *draw.OWN_RULES,
    ),
    parts=parts,
)
