"""Draw, with points for ends that add up to a multiple of five."""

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
    title="All Fives",
    pitch="Score as you play, by making the ends add up to a multiple of five.",
    tiles=double_set(6),
    deal=block.DEAL,
    length=Length(target=150),
    own_rules=(
        choice(
            "four_way",
            "Four-way double",
            "The first double has four arms; without, it is Muggins.",
            True,
            False,
        ),
        choice("teams", "Teams", "Four players play as two pairs of partners.", False, True),
        *draw.OWN_RULES,
    ),
    parts=parts,
)
