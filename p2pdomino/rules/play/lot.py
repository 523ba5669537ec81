"""Picking a seat by lot."""

from collections.abc import Iterator, Sequence

from p2pdomino.rules.tiles import Tile

Lot = tuple[tuple[Tile | None, ...], ...]
"""Each draw of a lot: by seat, the tile that it drew, or None if it was out already."""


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
