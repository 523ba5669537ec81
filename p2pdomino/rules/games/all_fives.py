"""Draw, with points for ends that add up to a multiple of five."""

from p2pdomino.i18n import phrase
from p2pdomino.rules.game import Game, Length, Parts
from p2pdomino.rules.games import block, draw
from p2pdomino.rules.house import House, choice
from p2pdomino.rules.layouts.cross import CountedEnds
from p2pdomino.rules.parts.in_play import Fives
from p2pdomino.rules.parts.opening import HighestThenWhoWentOut, LotThenWhoWentOut
from p2pdomino.rules.parts.scoring import NearestFive

_MUGGINS = phrase("No double is four-way, so the line has only two ends. This is Muggins.")


def parts(house: House) -> Parts:
    teams = bool(house["teams"])
    return Parts(
        opening=LotThenWhoWentOut() if house["opening"] == "lot" else HighestThenWhoWentOut(),
        shape=CountedEnds(four_way=bool(house["four_way"]), note=_MUGGINS),
        drawing=draw.drawing(house),
        blocking=block.blocking(house)._replace(compared="team" if teams else "player"),
        scoring=NearestFive(),
        in_play=Fives(),
        teams=teams,
        deal=block.DEAL._replace(sizes={4: block.DEAL.sizes[4]}) if teams else None,
    )


GAME = Game(
    name="all-fives",
    title=phrase("All Fives", context="game"),
    pitch=phrase("Score as you play, by making the ends add up to a multiple of five."),
    deal=block.DEAL,
    length=Length(target=150),
    variants=(("muggins", {"four_way": False}),),
    own_rules=(
        choice(
            "four_way",
            phrase("Four-way double"),
            phrase("The first double has four arms; without, it is Muggins."),
            True,
            False,
        ),
        choice("teams", phrase("Teams"), phrase("Four players play as two pairs of partners."), False, True),
        *draw.OWN_RULES,
        choice(
            "opening",
            phrase("Opening", context="house rule"),
            phrase("Who opens the first round, and one after a block."),
            "lot",
            "highest_double",
        ),
    ),
    parts=parts,
)
