"""The Dutch box-lid game."""

from p2pdomino.i18n import phrase
from p2pdomino.rules.game import Game, Length, Parts, SetAndHands
from p2pdomino.rules.games import block, draw
from p2pdomino.rules.house import House
from p2pdomino.rules.parts.drawing import Drawing
from p2pdomino.rules.parts.opening import HeaviestByLot
from p2pdomino.rules.parts.scoring import Points
from p2pdomino.rules.tiles import double_set

_BLOCKED = phrase("The round is blocked as soon as no unplayed tile fits an end.")


def parts(house: House) -> Parts:
    return Parts(
        opening=HeaviestByLot(),
        drawing=Drawing("one", voluntary=bool(house["voluntary_draw"]), may_keep=True, ours=True),
        blocking=block.blocking(house)._replace(when=_BLOCKED, tie="shared"),
        scoring=Points(1, phrase("Each winner of a round scores 1.")),
    )


GAME = Game(
    name="classic",
    title=phrase("Classic", context="game"),
    pitch=phrase("The box-lid game: match an end, and be the first with no tiles."),
    deal=SetAndHands(double_set(6), {2: 7, 3: 5, 4: 5, 5: 5, 6: 4, 7: 4}, allowed=range(4, 8), ours=True),
    length=Length(rounds=1, targets=(3, 5, 10)),
    own_rules=(draw.VOLUNTARY.with_choices(True, False), block.TIE.with_choices("shared", "lightest_tile")),
    parts=parts,
)
