"""The British pub game: ends that divide by five or three, and exactly 61 to win."""

from collections.abc import Iterable, Sequence

from p2pdomino.i18n import Phrase, phrase
from p2pdomino.rules.game import Game, Length, Parts
from p2pdomino.rules.games import block
from p2pdomino.rules.house import House, choice
from p2pdomino.rules.layouts.base import Layout
from p2pdomino.rules.layouts.cross import CountedEnds
from p2pdomino.rules.parts.blocking import Blocking
from p2pdomino.rules.parts.in_play import Earned, Finish, InPlay
from p2pdomino.rules.parts.opening import LotThenRotate
from p2pdomino.rules.parts.scoring import Points
from p2pdomino.rules.result import Reason

_DIVISORS = {
    5: Reason("fives", phrase("fives", context="score")),
    3: Reason("threes", phrase("threes", context="score")),
}
_CHIP = Reason("chip", phrase("chipping out"), phrase("Chipped out!"))


class FivesAndThrees(InPlay):
    usual = 2

    def __init__(self, chip: int) -> None:
        self.chip = chip

    def earned(self, layout: Layout, moves: int, passes: int, out: bool) -> Sequence[Earned]:
        count = sum(layout.count)
        earned = [
            (reason, count // divisor, layout.count)
            for divisor, reason in _DIVISORS.items()
            if count and not count % divisor
        ]
        return [*earned, (_CHIP, self.chip, ())] if out and self.chip else earned

    def amounts(self) -> Sequence[tuple[int, Reason | None]]:
        # The most is for ends of 15.
        return [(points, None) for points in range(1, 8 + self.chip + 1)]

    def clauses(self) -> Iterable[Phrase]:
        yield phrase(
            "After each tile, add up the ends: the outer half of each, or both halves if it is a double."
            " A lone first tile counts its pips. Score a third of the count if it divides by three, and a"
            " fifth if it divides by five; both if both."
        )
        if self.chip:
            yield phrase(
                "Laying your last tile, or chipping out, scores 1 more. In teams only the second partner to"
                " go out earns it."
            )


class Exactly(Finish):
    def pays(self, total: int, target: int) -> bool:
        return total <= target

    def clauses(self, target: int | None) -> Iterable[Phrase]:
        if target:
            yield phrase("A move whose points, all together, would pass the target scores nothing.")


def parts(house: House) -> Parts:
    return Parts(
        opening=LotThenRotate(),
        shape=CountedEnds(four_way=False),
        blocking=Blocking(compared="nobody"),
        scoring=Points(0),
        in_play=FivesAndThrees(int(house["chip"])),
        finish=Exactly() if house["exact"] else Finish(),
        teams=True,
        whole_team_out=True,
    )


GAME = Game(
    name="fives-and-threes",
    title=phrase("Fives and Threes", context="game"),
    pitch=phrase("The pub game: ends that divide by 5 or 3, to exactly 61."),
    deal=block.DEAL,
    length=Length(target=61, targets=(31, 61, 121)),
    own_rules=(
        choice("chip", phrase("Chip"), phrase("For laying your last tile."), 1, 0),
        choice("exact", phrase("Exact finish"), phrase("The target must be hit, not passed."), True, False),
    ),
    parts=parts,
    one_reading=True,
)
