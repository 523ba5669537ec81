"""Picking a seat by lot."""

from collections.abc import Iterator, Sequence

from p2pdomino.rules.tiles import Tile


def draw_lot(players: int, shuffles: Iterator[Sequence[Tile]]) -> int:
    """The seat that draws the heaviest tile. Tied seats draw again, each time from the next shuffle.

    The seats that are still in take a shuffle's first tiles, in seat order.
    """
    contenders = list(range(players))
    while len(contenders) > 1:
        weights = [tile.weight for tile in next(shuffles)[: len(contenders)]]
        heaviest = max(weights)
        contenders = [seat for seat, weight in zip(contenders, weights, strict=True) if weight == heaviest]
    return contenders[0]
