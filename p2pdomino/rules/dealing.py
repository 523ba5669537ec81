"""Planning a round, and shuffling for it from a seed. Tables on a network use their own, provable shuffle."""

import os
from collections.abc import Sequence
from functools import lru_cache, partial
from hashlib import shake_128
from itertools import count
from struct import unpack

from p2pdomino.rules.lot import draw_lot
from p2pdomino.rules.plan import Plan, Result
from p2pdomino.rules.ruleset import Rules
from p2pdomino.rules.tiles import Tile

Seed = int | str | bytes | None


def plan_round(rules: Rules, players: int, number: int, totals: tuple[int, ...], last: Result | None) -> Plan:
    opening = rules._parts.opening
    double = opening.double(number)
    tiles = tuple(tile for tile in rules.tiles if not (opening.set_out and tile is double))
    calls = opening.calls(tiles, number, after_tie=last is not None and last.won_by is None)
    size = rules._hand_size(players)
    return Plan(rules, players, number, totals, tiles, size, opening.starter(last), calls, double)


@lru_cache(maxsize=32, typed=True)
def plan_first_round(rules: Rules, players: int) -> Plan:
    rules.check_players(players)
    return plan_round(rules, players, 1, (0,) * players, None)


def shuffle_for(plan: Plan, seed: Seed) -> tuple[list[Tile], int]:
    """The order of the tiles and the starter. Each round of a seed is the same on every machine."""
    label = f"{os.urandom(16) if seed is None else seed!r}/{plan.number}"
    starter = plan.starter
    if starter is None:
        lots = (_shuffled(plan.rules.tiles, f"{label}/lot {attempt}") for attempt in count())
        starter = draw_lot(plan.players, lots)
    return _shuffled(plan.tiles, label), starter


def _shuffled(tiles: Sequence[Tile], label: str) -> list[Tile]:
    # Sorting by hashed keys takes a fraction of the time that seeding a random.Random does.
    keys = iter(unpack(f"<{len(tiles)}Q", shake_128(label.encode()).digest(8 * len(tiles))))
    return sorted(tiles, key=partial(next, keys))
