"""What is public before a round's shuffle."""

from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import NamedTuple

from p2pdomino.rules.parts.blocking import Teams
from p2pdomino.rules.parts.opening import highest_first
from p2pdomino.rules.result import Carry
from p2pdomino.rules.ruleset import Rules
from p2pdomino.rules.tiles import Tile


@dataclass(frozen=True, slots=True)
class Plan:
    """All that everyone knows about a round before its shuffle."""

    rules: Rules
    players: int
    number: int
    totals: tuple[int, ...]
    tiles: tuple[Tile, ...]  # those to shuffle, in canonical order
    hand_size: int
    starter: int | None  # None when a lot must pick it, and 0 where it plays no part
    calls: tuple[Tile, ...]  # whoever holds the first of these that is dealt opens with it
    double: Tile | None  # in a game that has one for each round
    carry: Carry

    # What follows from the above, worked out once for all the rounds that share a plan.
    bits: int = field(init=False, compare=False)
    each_bit: list[int] = field(init=False, compare=False)
    runs: list[slice] = field(init=False, compare=False)  # the places of the shuffle that each seat is dealt
    teams: Teams = field(init=False, compare=False)

    def __post_init__(self) -> None:
        size, fill = self.hand_size, partial(object.__setattr__, self)
        fill("each_bit", [tile.bit for tile in self.tiles])
        fill("bits", sum(self.each_bit))
        fill("runs", [slice(seat * size, seat * size + size) for seat in range(self.players)])
        fill("teams", self.rules.teams(self.players))


class Opener(NamedTuple):
    """The seat that answered a call, and the tile that it must open with."""

    seat: int
    tile: Tile


def plan_round(rules: Rules, number: int, totals: tuple[int, ...], carry: Carry) -> Plan:
    opening, players = rules.parts.opening, len(totals)
    double = opening.double(number)
    absent = (double if opening.set_out else None, rules.left_out(players))
    tiles = tuple(tile for tile in rules.tiles if tile not in absent)
    starter, calls = opening.starter(carry.last), opening.calls(number)
    if opening.by_highest(number, carry):
        starter, calls = 0, highest_first(tiles)
    # The last result is not needed again, and would enlarge every view that is pickled.
    carry = carry._replace(last=None)
    size = rules.hand_size(players)
    return Plan(rules, players, number, totals, tiles, size, starter, calls, double, carry)


@lru_cache(maxsize=32, typed=True)
def plan_first_round(rules: Rules | str, players: int) -> Plan:
    rules = Rules.of(rules)
    rules.check_players(players)
    return plan_round(rules, 1, (0,) * players, Carry())
