"""What is public before a round, and after it."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from p2pdomino.rules.tiles import Tile, bits_of

if TYPE_CHECKING:
    from p2pdomino.rules.ruleset import Rules


@dataclass(frozen=True)
class Plan:
    """All that everyone knows about a round before its shuffle."""

    rules: "Rules"
    players: int
    number: int
    totals: tuple[int, ...]
    tiles: tuple[Tile, ...]  # those to shuffle, in canonical order
    hand_size: int
    starter: int | None  # None when a lot must pick it, and 0 where it plays no part
    calls: tuple[Tile, ...]  # whoever holds the first of these that is dealt opens with it
    double: Tile | None = None  # in a game that has one for each round

    @cached_property
    def bits(self) -> int:
        return bits_of(self.tiles)


class Opener(NamedTuple):
    """The seat that answered a call, and the tile that it must open with."""

    seat: int
    tile: Tile


@dataclass(frozen=True, slots=True)
class Result:
    """How a round ended."""

    winners: tuple[int, ...]  # both partners of a team; nobody after a tie that scores nothing
    blocked: bool
    scores: tuple[int, ...]  # this round's, by seat
    hands: tuple[tuple[Tile, ...], ...]
    opened_by: int  # the seat that made the first move
    won_by: int | None  # the one among the winners who went out, or else has the lightest hand
    cut_short: bool = False  # the target was reached in play, so no hand was counted
