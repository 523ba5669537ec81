"""Partnership to 500, with prizes for the first rounds and for a fine last tile."""

from collections.abc import Iterable

from p2pdomino.i18n import Phrase, phrase
from p2pdomino.rules.game import Game, Length, Parts
from p2pdomino.rules.games import partnership
from p2pdomino.rules.house import House, choice
from p2pdomino.rules.parts.opening import HighestThenLead
from p2pdomino.rules.parts.scoring import Bonus, Showdown, TeamPips
from p2pdomino.rules.phrases import our_decision
from p2pdomino.rules.result import Award, Reason, Result
from p2pdomino.rules.tiles import Tile

_EARLY = Reason("early_round", phrase("prize for the round"))
_CAPICU = Reason("capicu", phrase("capicú"), phrase("¡Capicú!"))
_CHUCHAZO = Reason("chuchazo", phrase("chuchazo"), phrase("¡Chuchazo!"))
_PRIZES = {1: 100, 2: 75, 3: 50, 4: 25}
_LAST_TILE = 100
_WHO_OPENS = phrase(
    "After that the player who went out opens, with any tile. After a block, whoever laid the last tile opens"
    " if their team won, and otherwise the next seat. After a tie, the same player opens again."
)


class LastTileLeads(HighestThenLead):
    def lead(self, last: Result) -> int:
        if not last.winners:
            return last.opened_by
        return last.closed_by if last.closed_by in last.winners else (last.closed_by + 1) % len(last.hands)


class EarlyRounds(Bonus):
    def award(self, end: Showdown, so_far: int) -> Award | None:
        return Award(_EARLY, end.winners, _PRIZES[end.number]) if end.number in _PRIZES else None

    def clauses(self) -> Iterable[Phrase]:
        yield phrase("The winners of rounds 1, 2, 3 and 4 add 100, 75, 50 and 25, in a block too.")
        yield our_decision(phrase("A tied round uses its prize up."))


class FineLastTile(Bonus):
    def award(self, end: Showdown, so_far: int) -> Award | None:
        if end.out_with and end.out_with.tile is Tile(0, 0):
            return Award(_CHUCHAZO, end.winners, _LAST_TILE)
        return Award(_CAPICU, end.winners, _LAST_TILE) if end.both_ways else None

    def clauses(self) -> Iterable[Phrase]:
        yield phrase(
            "Going out with a tile that fits both ends, when they differ, is a capicú, and with 0-0 a"
            " chuchazo. Either adds {points}.",
            points=_LAST_TILE,
        )


def parts(house: House) -> Parts:
    return Parts(
        opening=LastTileLeads(_WHO_OPENS, partnership.always_dealt(house)),
        blocking=partnership.blocking(house),
        scoring=TeamPips(count_all=True),
        bonuses=(EarlyRounds(), FineLastTile()) if house["bonuses"] else (),
        teams=True,
    )


GAME = Game(
    name="puerto-rican",
    title=phrase("Puerto Rican", context="game"),
    pitch=phrase("To 500, with prizes for early rounds, capicú and chuchazo."),
    deal=partnership.DEAL,
    length=Length(target=500),
    own_rules=(
        partnership.BLOCKED,
        choice("bonuses", phrase("Bonuses"), phrase("For early rounds, capicú and chuchazo."), True, False),
    ),
    parts=parts,
    one_reading=True,
)
