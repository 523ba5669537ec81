"""How a round ended, what each point was scored for, and what the next round inherits.

Invariants:
- A seat's score is the sum of its awards, and its total is the sum of its scores: a wipe is a negative award.
- An award holds all that a face needs to call it and explain it, so no face knows one game from another.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from p2pdomino.i18n import Phrase, joined
from p2pdomino.i18n.values import written_sum
from p2pdomino.rules.tiles import Tile


class Reason(NamedTuple):
    code: str  # for programs
    label: Phrase  # as it stands in a sum
    call: Phrase | None = None  # what players cry out, if it has a name of its own


class Award(NamedTuple):
    """Points for one reason. An award of 0 exists only to be announced or explained."""

    reason: Reason
    seats: tuple[int, ...]  # each of them gets the points
    points: int
    figures: tuple[int, ...] = ()  # the numbers that were added up: ends, hands or tiles
    move: int | None = None  # its place in the round's history, or None for the count at the end

    @property
    def phrase(self) -> Phrase:
        """Such as "15 (ends: 4 + 6 + 5)"."""
        shown = self.figures and self.figures != (self.points,)
        why = joined((self.reason.label, written_sum(self.figures)), ": ") if shown else self.reason.label
        return joined((self.points, " (", why, ")"), "")


class Result(NamedTuple):
    """How a round ended."""

    winners: tuple[int, ...]  # both partners of a team; nobody after a block that has no winner
    blocked: bool
    scores: tuple[int, ...]  # this round's, by seat
    hands: tuple[tuple[Tile, ...], ...]
    opened_by: int  # the seat that made the first move
    won_by: int | None  # the one among the winners who went out, or else has the lightest hand
    cut_short: bool = False  # the target was reached in play, so no hand was counted
    closed_by: int = 0  # the seat that laid the last tile
    awards: tuple[Award, ...] = ()

    @property
    def calls(self) -> tuple[Phrase, ...]:
        """The names of the special wins that the round ended with. Those in play are in `View.awards`."""
        return calls_of(award for award in self.awards if award.move is None)

    def sum_of(self, seat: int) -> Phrase | None:
        """A score with its terms, as "45 = 25 (ends: 10 + 15) + 20 (other hands...)". None if it has none."""
        by_reason: dict[Reason, list[Award]] = {}
        for award in self.awards:
            if seat in award.seats and (award.points or award.figures):
                by_reason.setdefault(award.reason, []).append(award)
        return added_up(list(map(_merged, by_reason.values()))) if by_reason else None


class Carry(NamedTuple):
    """What a round leaves to the next, besides the totals."""

    last: Result | None = None
    ties: int = 0  # rounds in a row that nobody won
    wiped: tuple[int, ...] = ()  # the totals that the last round wiped, if it did


def calls_of(awards: Iterable[Award]) -> tuple[Phrase, ...]:
    return tuple(dict.fromkeys(award.reason.call for award in awards if award.reason.call))


def added_up(awards: Sequence[Award]) -> Phrase:
    terms = joined((award.phrase for award in awards), " + ")
    return joined((sum(award.points for award in awards), terms), " = ") if len(awards) > 1 else terms


def _merged(awards: list[Award]) -> Award:
    if awards[0].move is None:
        return awards[0]
    points = tuple(award.points for award in awards)
    return awards[0]._replace(points=sum(points), figures=points)
