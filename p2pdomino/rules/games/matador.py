"""Draw, where the touching halves add up to seven."""

from collections.abc import Iterable

from p2pdomino.i18n import Phrase, phrase
from p2pdomino.rules.ends import Fit
from p2pdomino.rules.game import Game, Length, Parts, SetAndHands
from p2pdomino.rules.games import draw
from p2pdomino.rules.house import House
from p2pdomino.rules.layouts.line import TwoEnds
from p2pdomino.rules.parts.opening import HighestDouble
from p2pdomino.rules.tiles import Tile, double_set

_SUM = 7


class Sevens(Fit):
    wild_name = phrase("a matador")

    def needs(self, shows: int) -> int | None:
        return _SUM - shows if shows else None

    def wildness(self, tile: Tile) -> int:
        return tile.weight in (0, _SUM)

    def allows(self, shows: int, touching: int, outward: int) -> bool:
        return touching + shows == _SUM or touching + outward in (0, _SUM)

    def clauses(self) -> Iterable[Phrase]:
        yield phrase(
            "Lay one tile a turn: the half that you lay and the end must add up to 7, and the other half then"
            " shows. 6-1, 5-2, 4-3 and 0-0 are matadors, which go on any end, either way round. Only a"
            " matador fits a blank."
        )


SEVENS = Sevens("SEVENS")


def parts(house: House) -> Parts:
    return draw.parts(house)._replace(opening=HighestDouble(ours=True), shape=TwoEnds(SEVENS))


GAME = Game(
    name="matador",
    title=phrase("Matador", context="game"),
    pitch=phrase("Do not match the end: make seven with it."),
    deal=SetAndHands(double_set(6), {2: 7, 3: 6, 4: 5}),
    length=Length(target=100),
    own_rules=(draw.RESERVE, draw.VOLUNTARY),
    parts=parts,
    one_reading=True,
)
