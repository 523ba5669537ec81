"""Draw, with points for making both ends show the same number."""

from collections.abc import Iterable, Sequence

from p2pdomino.i18n import Phrase, phrase
from p2pdomino.rules.game import Game, Length, Parts, SetAndHands
from p2pdomino.rules.games import block, draw
from p2pdomino.rules.house import House, choice
from p2pdomino.rules.layouts.base import Layout
from p2pdomino.rules.layouts.line import TwoEnds
from p2pdomino.rules.parts.in_play import Earned, Finish, InPlay
from p2pdomino.rules.parts.opening import HighestDouble
from p2pdomino.rules.parts.scoring import Points
from p2pdomino.rules.phrases import our_decision
from p2pdomino.rules.result import Reason
from p2pdomino.rules.tiles import double_set

_DOUBLE = (Reason("double_header", phrase("double header"), phrase("Double header!")), 2, ())
_TRIPLE = (Reason("triple_header", phrase("triple header"), phrase("Triple header!")), 3, ())
_ROUND = phrase("The winner of a round scores {points}, on top of any header.")


class Headers(InPlay):
    usual = 2

    def earned(self, layout: Layout, moves: int, passes: int, out: bool) -> Sequence[Earned]:
        left, right = layout.ends
        if left.shows != right.shows:
            return ()
        # An opening double lies at both ends.
        return (_TRIPLE if layout.doubles == 1 else _DOUBLE,)

    def amounts(self) -> Sequence[tuple[int, Reason | None]]:
        return [(points, reason) for reason, points, _ in (_DOUBLE, _TRIPLE)]

    def clauses(self) -> Iterable[Phrase]:
        yield phrase(
            "If both ends show the same number after your tile, score 2 for a double header, or 3 for a"
            " triple header if a double lies at one of them. An opening double scores 2."
        )


class ByAHeader(Finish):
    def clauses(self, target: int | None) -> Iterable[Phrase]:
        if target:
            ends = phrase("A header that reaches the target ends the match, and nothing else scores.")
            yield our_decision(ends)


def parts(house: House) -> Parts:
    points = int(house["round_points"])
    return Parts(
        opening=HighestDouble(),
        shape=TwoEnds(minds_doubles=True),
        drawing=draw.drawing(house),
        blocking=block.blocking(house),
        scoring=Points(points, _ROUND.format(points=points)),
        in_play=Headers(),
        finish=ByAHeader(),
    )


GAME = Game(
    name="bergen",
    title=phrase("Bergen", context="game"),
    pitch=phrase("Score by making both ends show the same number."),
    deal=SetAndHands(double_set(6), {2: 6, 3: 6, 4: 5}),
    length=Length(target=15, targets=(10, 15, 20)),
    own_rules=(
        choice("round_points", phrase("Round points"), phrase("For winning a round."), 1, 2),
        draw.RESERVE,
    ),
    parts=parts,
    one_reading=True,
)
