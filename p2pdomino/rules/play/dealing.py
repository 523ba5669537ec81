"""Seeded shuffles, lots and arranged hands. Tables on a network use their own, provable shuffle."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from hashlib import shake_128
from itertools import count
from struct import Struct
from typing import SupportsIndex, TypeVar

from p2pdomino.errors import BadInput
from p2pdomino.i18n import phrase
from p2pdomino.i18n.values import quoted
from p2pdomino.rules.house import whole
from p2pdomino.rules.play.plan import Opener, Plan, plan_round
from p2pdomino.rules.result import Carry
from p2pdomino.rules.ruleset import Rules
from p2pdomino.rules.tiles import Tile

T = TypeVar("T")
Seed = SupportsIndex | str | bytes | None
Tiles = str | Iterable[Tile | str]
Lot = tuple[tuple[Tile | None, ...], ...]
"""Each draw of a lot: by seat, the tile that it drew, or None if it was out already."""

_WRONG_TOTALS = phrase(
    "Give one total for each of the {players} seats: a whole number from 0, equal for partners."
)


def seed_text(seed: Seed) -> str:
    """The same for an integer of any type, and never twice the same for None."""
    if seed is None:
        return repr(os.urandom(16))
    return repr(seed if type(seed) is int or (number := whole(seed)) is None else number)


def shuffle_for(plan: Plan, seed: Seed) -> tuple[list[int], int]:
    """The order of the tiles, as bits, and the starter. Each round of a seed is the same on every machine."""
    label = f"{seed_text(seed)}/{plan.number}"
    starter = plan.starter
    if starter is None:
        lots = (_shuffled(plan.rules.tiles, f"{label}/lot {attempt}") for attempt in count())
        starter = draw_lot(plan.players, lots)
    return _shuffled(plan.each_bit, label), starter


def _shuffled(tiles: Sequence[T], label: str) -> list[T]:
    # Sorting by hashed keys takes a fraction of the time that seeding a random.Random does.
    numbers = _numbers(len(tiles))
    keys = iter(numbers.unpack(shake_128(label.encode()).digest(numbers.size)))
    return sorted(tiles, key=partial(next, keys))


@cache
def _numbers(count: int) -> Struct:
    return Struct(f"<{count}Q")


def lot_draws(players: int, shuffles: Iterator[Sequence[Tile]]) -> Lot:
    """The heaviest tile wins. Tied seats draw again, each time from the next shuffle.

    The seats that are still in take a shuffle's first tiles, in seat order.
    """
    draws, contenders = [], list(range(players))
    while len(contenders) > 1:
        drawn = dict(zip(contenders, next(shuffles), strict=False))
        draws.append(tuple(map(drawn.get, range(players))))
        heaviest = max(tile.weight for tile in drawn.values())
        contenders = [seat for seat, tile in drawn.items() if tile.weight == heaviest]
    return tuple(draws)


def draw_lot(players: int, shuffles: Iterator[Sequence[Tile]]) -> int:
    last = lot_draws(players, shuffles)[-1]
    return max((tile.weight, seat) for seat, tile in enumerate(last) if tile is not None)[1]


def opener_among(plan: Plan, hands: Sequence[int]) -> Opener | None:
    for tile in plan.calls:
        for hand in hands:
            if hand & tile.bit:
                return _opener(hands.index(hand), tile)
    return None


_opener = cache(Opener)


def checked_seat(given: object, players: int) -> int:
    seat = given if type(given) is int else whole(given)
    if seat is None or not 0 <= seat < players:
        wrong = phrase("The seats are 0 to {last}, not {given}.", last=players - 1, given=quoted(given))
        raise BadInput(wrong)
    return seat


def plan_arranged(rules: Rules, players: int, number: object, totals: Iterable[int] | None) -> Plan:
    """An ordinary round of a match: no tie or wipe came before it."""
    rules.changed(hand_size="auto").check_players(players)
    nth, last = whole(number), rules.parts.opening.most_rounds
    if nth is None or nth < 1 or (last is not None and nth > last):
        raise BadInput(phrase("{game} has no round {given}.", game=rules.title_phrase, given=quoted(number)))
    before = (0,) * players if totals is None else _totals(rules, players, totals)
    return plan_round(rules, nth, before, Carry())


def _totals(rules: Rules, players: int, given: Iterable[int]) -> tuple[int, ...]:
    read = [whole(total) for total in given] if isinstance(given, Iterable) else []
    totals = tuple(total for total in read if total is not None and total >= 0)
    is_complete = len(read) == len(totals) == players
    if not is_complete or any(totals[team[0]] != totals[team[-1]] for team in rules.teams(players)):
        raise BadInput(_WRONG_TOTALS.format(players=players))
    if rules.target is not None and max(totals) >= rules.target:
        raise BadInput(phrase("A total of {total} would have ended the match.", total=quoted(max(totals))))
    return totals


def arrange(plan: Plan, hands: Sequence[Tiles], boneyard: Tiles) -> tuple[list[list[Tile]], list[Tile]]:
    """The hands, and the whole boneyard: tiles that are not named follow those that are."""
    held, rest = [_read(hand) for hand in hands], _read(boneyard)
    if not all(held):
        raise BadInput(phrase("Every hand needs at least one tile."))
    free = dict.fromkeys(plan.tiles, True)
    for tile in (tile for tiles in (*held, rest) for tile in tiles):
        if not free.pop(tile, False):
            if tile in plan.tiles:
                raise BadInput(phrase("{tile} is named twice.", tile=tile))
            raise BadInput(phrase("{tile} is not among this round's tiles.", tile=tile))
    return held, [*rest, *free]


def _read(tiles: Tiles) -> list[Tile]:
    named = re.findall(r"[^\s,]+", tiles) if isinstance(tiles, str) else tiles
    return [tile if isinstance(tile, Tile) else Tile.parse(tile) for tile in named]
