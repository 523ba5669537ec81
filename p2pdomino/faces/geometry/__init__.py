"""Where the tiles of a layout lie, in any face's own units.

A face says how large its tiles and marks are, with a `Gauge`, and gets a `Floorplan` to draw: a terminal
counts in cells and a browser in pixels. Nothing here is a word or a colour.
"""

import math
from collections.abc import Sequence
from functools import cache
from itertools import islice, product

from p2pdomino.faces.geometry.branches import CrossFigure, TreeFigure
from p2pdomino.faces.geometry.pieces import Figure, Floorplan, Gauge, Mark
from p2pdomino.faces.geometry.snake import LineFigure
from p2pdomino.faces.geometry.yard import TrainsFigure
from p2pdomino.rules import Line, Trains, Tree, View


def figure_of(view: View) -> Figure:
    match layout := view.layout:
        case Line():
            return CrossFigure(view, layout) if len(view.ends) > 2 else LineFigure(view, layout)
        case Tree():
            return TreeFigure(view, layout)
        case Trains():
            return TrainsFigure(view, layout)


def in_room(view: View, gauges: Sequence[Gauge], width: int, height: int) -> Floorplan:
    """The best plan that fits, with `gauges` from large to small. If none does, the last resort."""
    plan = Floorplan(gauges[-1])
    for plan in figure_of(view).plans(gauges, width, height):
        if plan.fits(width, height):
            break
    return plan


class Proportions:
    """Every tile, for a face that scales. Rooms of many shapes share the few plans that it makes.

    A standing tile must be a lying one turned, since the whole plan may be.
    """

    def __init__(self, view: View, gauge: Gauge) -> None:
        self._figure, self._gauge, self._tile = figure_of(view), gauge, gauge.lying[0]
        self._straight = next(self._figure.plans([gauge], 100 * self._tile, 100 * self._tile))
        self._folded = cache(self._fold)
        self._turned = cache(Floorplan.transposed)

    def best(self, aspect: float) -> Floorplan:
        """The plan that is largest in a room of this width over height."""
        straight, tile, upright = self._straight, self._tile, aspect < 1
        # Few widths, and a liking for the room's long side, so that most moves leave the shape as it was.
        ideal = math.sqrt(straight.width * max(straight.height, tile) * max(aspect, 1 / aspect)) / tile
        across = tile * next((tiles for tiles in (5, 7, 10, 15) if tiles >= ideal), 22)
        plans = [straight, *(self._folded(across) if straight.width > across else ())]

        def size(choice: tuple[Floorplan, bool]) -> float:
            plan, turned = choice
            width, height = (plan.height, plan.width) if turned else (plan.width, plan.height)
            return max(width, height * aspect, 5 * tile * min(1, aspect)) * (1 if turned == upright else 1.3)

        plan, turned = min(product(plans, (False, True)), key=size)
        return self._turned(plan) if turned else plan

    def _fold(self, across: int) -> list[Floorplan]:
        plans = self._figure.plans([self._gauge], across, 100 * self._tile)
        return [plan for plan in islice(plans, 2) if plan.whole]


__all__ = ["Figure", "Floorplan", "Gauge", "Mark", "Proportions", "figure_of", "in_room"]
