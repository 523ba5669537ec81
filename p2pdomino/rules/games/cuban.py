"""Partnership with the double-nine set."""

from p2pdomino.i18n import phrase
from p2pdomino.rules.game import Game, Length, Parts, SetAndHands
from p2pdomino.rules.games import partnership
from p2pdomino.rules.house import House
from p2pdomino.rules.tiles import double_set


def parts(house: House) -> Parts:
    return partnership.parts(house)._replace(opening=partnership.opening(house, None))


GAME = Game(
    name="cuban",
    title=phrase("Cuban", context="game"),
    pitch=phrase("Two against two with the double-nine set, and 15 tiles that nobody sees."),
    deal=SetAndHands(double_set(9), {4: 10}),
    length=Length(target=100),
    own_rules=(
        partnership.BLOCKED.with_choices("player", "team"),
        partnership.LEAD.with_choices("winner", "rotate"),
        *partnership.SCORING_RULES,
    ),
    parts=parts,
)
