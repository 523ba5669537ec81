"""Partnership as the Dominican Republic plays it, with bonuses for making the others pass."""

from collections.abc import Iterable, Sequence

from p2pdomino.i18n import Phrase, phrase
from p2pdomino.rules.game import Game, Length, Parts
from p2pdomino.rules.games import partnership
from p2pdomino.rules.house import House, choice
from p2pdomino.rules.layouts.base import Layout
from p2pdomino.rules.parts.in_play import Earned, Finish, InPlay
from p2pdomino.rules.parts.opening import HighestThenLead
from p2pdomino.rules.parts.scoring import Bonus, Capicua, Showdown, TeamPips
from p2pdomino.rules.result import Award, Reason

_CORRIDO = Reason("pase_corrido", phrase("pase corrido"), phrase("¡Pase corrido!"))
_SALIDA = Reason("pase_de_salida", phrase("pase de salida"), phrase("¡Pase de salida!"))
_TRANQUE = Reason("tranque", phrase("tranque"), phrase("¡Tranque!"))
_WINNER_OPENS = phrase("After that the last round's winner opens, with any tile.")


class Passes(InPlay):
    def __init__(self, bonus: int) -> None:
        self.usual = self.bonus = bonus

    def earned(self, layout: Layout, moves: int, passes: int, out: bool) -> Sequence[Earned]:
        if passes == 3:
            return ((_CORRIDO, self.bonus, ()),)
        return ((_SALIDA, self.bonus, ()),) if (moves, passes) == (2, 1) else ()

    def amounts(self) -> Sequence[tuple[int, Reason | None]]:
        return [(self.bonus, _CORRIDO), (self.bonus, _SALIDA)]

    def clauses(self) -> Iterable[Phrase]:
        yield phrase(
            "Pase corrido: if the other three all pass after your tile and you lay another, your team scores"
            " {points} as you lay it.",
            points=self.bonus,
        )
        yield phrase(
            "Pase de salida: if the seat after the opener passes on the opening tile and the opener's partner"
            " lays a tile, their team scores {points} as it is laid. If the partner passes too, it does not.",
            points=self.bonus,
        )


class NotByPasses(Finish):
    def pays(self, total: int, target: int) -> bool:
        return total < target

    def clauses(self, target: int | None) -> Iterable[Phrase]:
        yield phrase(
            "A bonus for passes is kept whoever wins the round, but is not paid if it would bring its team to"
            " the target."
        )


class Tranque(Bonus):
    def award(self, end: Showdown, so_far: int) -> Award | None:
        return None if end.out_with else Award(_TRANQUE, end.winners, 0)


def parts(house: House) -> Parts:
    bonus = int(house["bonus"])
    return Parts(
        opening=HighestThenLead(_WINNER_OPENS, partnership.always_dealt(house)),
        blocking=partnership.blocking(house)._replace(tie="blocker"),
        scoring=TeamPips(count_all=True),
        bonuses=(Tranque(), Capicua(bonus)) if bonus else (Tranque(),),
        in_play=Passes(bonus) if bonus else None,
        finish=NotByPasses() if bonus else Finish(),
        teams=True,
    )


GAME = Game(
    name="dominican",
    title=phrase("Dominican", context="game"),
    pitch=phrase("Make the others pass, and go out with a capicúa."),
    deal=partnership.DEAL,
    length=Length(target=200),
    own_rules=(
        choice(
            "blocked", phrase("Blocked round"), phrase("Whose hands are compared."), "next", "player", "team"
        ),
        choice("bonus", phrase("Bonus"), phrase("For a capicúa, and for passes."), 25, 30, 0),
    ),
    parts=parts,
    one_reading=True,
)
