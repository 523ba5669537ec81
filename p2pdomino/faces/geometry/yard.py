"""Trains: a row for each, with its owner, its marker and what it needs next."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from p2pdomino.faces.geometry.pieces import (
    Box,
    Figure,
    Floorplan,
    Gauge,
    Halves,
    Item,
    Link,
    Mark,
    Piece,
    Strand,
    piece_at,
    run,
    shortened,
)
from p2pdomino.rules import Laid, Tile, Trains, View
from p2pdomino.rules.layouts.pictures import Train


class TrainsFigure(Figure):
    def __init__(self, view: View, trains: Trains) -> None:
        self._trains = trains
        self._open = {end.name for end in view.ends} if view.legal_moves else set()
        self.lanes = len(trains.trains)
        self.hub = Halves(trains.centre, trains.centre.high, trains.centre.low)

    def strands(self) -> list[Strand]:
        newest = self._trains.newest
        return [
            Strand(
                (*(Halves.of(laid, newest) for laid in train.tiles), self._end(train)),
                Mark("owner", train.name, int(train.marked), train.name in self._open),
            )
            for train in self._trains.trains
        ]

    def _end(self, train: Train) -> Mark:
        uncovered = bool(train.tiles) and train.tiles[-1].tile is self._trains.open_double
        return Mark("cover" if uncovered else "train", train.name, train.shows, train.name in self._open)

    def plans(self, gauges: Sequence[Gauge], width: int, height: int) -> Iterator[Floorplan]:
        """A long train shows its last tiles, and counts the rest."""
        for gauge in gauges:
            pitches = {True: gauge.standing[1] + gauge.margin, False: gauge.lying[1]}
            for crosswise, pitch in pitches.items():
                if pitch * (self.lanes - 1) < height or (gauge is gauges[-1] and not crosswise):
                    yield self._yard(gauge, width, crosswise, pitch)

    def _yard(self, gauge: Gauge, width: int, crosswise: bool, pitch: int) -> Floorplan:
        assert self.hub
        trains, space = self._trains, gauge.space
        owners = [Mark("owner", train.name, open=train.name in self._open) for train in trains.trains]
        flags = 2 * space + max(gauge.mark(owner)[0] for owner in owners)
        start = flags + gauge.mark(Mark("flag"))[0]
        middle = pitch * (self.lanes - 1) // 2
        pieces = [piece_at(-gauge.standing[0], middle, self.hub, gauge, standing=True)]
        links: list[Link] = []
        for row, (owner, train) in enumerate(zip(owners, trains.trains, strict=True)):
            y = row * pitch
            links.append(((-1, middle), (0, middle), (0, y), (2 * space, y)))
            pieces.append(piece_at(2 * space, y, owner, gauge))
            if train.marked:
                pieces.append(piece_at(flags, y, Mark("flag"), gauge))
            end = self._end(train)
            newest = trains.newest if train.tiles and train.tiles[-1].tile is trains.newest else None
            pieces += _row(train.tiles, newest, end, (start, y), width - gauge.standing[0], gauge, crosswise)
        plan = Floorplan(gauge, pieces, links)
        # The rows keep their place as the trains grow.
        plan.width = max(plan.width, min(width, 12 * gauge.lying[0] + start + gauge.standing[0]))
        return plan


@lru_cache(maxsize=256)
def _row(
    tiles: tuple[Laid, ...],
    newest: Tile | None,
    end: Mark,
    at: Box,
    right: int,
    gauge: Gauge,
    crosswise: bool,
) -> list[Piece]:
    """A move changes one train, so the others are laid out already."""
    items: list[Item] = [*(Halves.of(laid, newest) for laid in tiles), end]
    return run(shortened(items, right - at[0], gauge, crosswise), *at, gauge, crosswise)
