"""Where the tiles of a layout lie, in any face's own units.

A face says how large its tiles and marks are, with a `Gauge`, and gets a `Plan` of boxes to draw: a terminal
counts in cells and a browser in pixels. Nothing here is a word or a colour.
"""

import math
from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any

from p2pdomino.geometry.branches import CrossFigure, TreeFigure
from p2pdomino.geometry.pieces import Figure, Gauge, Mark, Plan
from p2pdomino.geometry.snake import LineFigure
from p2pdomino.geometry.yard import TrainsFigure
from p2pdomino.rules import Line, Trains, Tree, View


def _line(view: View, line: Line) -> Figure:
    return CrossFigure(view, line) if len(view.ends) > 2 else LineFigure(view, line)


_FIGURES: dict[type, Callable[[View, Any], Figure]] = {Line: _line, Tree: TreeFigure, Trains: TrainsFigure}


def figure_of(view: View) -> Figure:
    return _FIGURES[type(view.layout)](view, view.layout)


def in_room(view: View, gauges: Sequence[Gauge], width: int, height: int) -> Plan:
    """The best plan that fits, with `gauges` from large to small. If none does, the last resort."""
    plan = Plan(gauges[-1])
    for plan in figure_of(view).plans(gauges, width, height):
        if plan.fits(width, height):
            break
    return plan


def in_proportion(view: View, gauge: Gauge, aspect: float) -> Plan:
    """Every tile, for a face that scales: the plan that is largest in a room of this width over height.

    A standing tile must be a lying one turned, since the whole plan may be.
    """
    figure, tile = figure_of(view), gauge.lying[0]
    straight = next(figure.plans([gauge], 100 * tile, 100 * tile))
    area = straight.width * max(straight.height, tile)
    sized = []
    for turned in (False, True):
        # Few widths, and a liking for the room's long side, so that most moves leave the shape as it was.
        ideal = math.sqrt(area / aspect if turned else area * aspect) / tile
        across = tile * next(tiles for tiles in (5, 7, 9, 12, 16, 22, 100) if tiles >= ideal or tiles == 100)
        folded = islice(figure.plans([gauge], across, 100 * tile), 2 * (straight.width > across))
        for plan in (straight, *(plan for plan in folded if plan.whole)):
            width, height = (plan.height, plan.width) if turned else (plan.width, plan.height)
            size = max(width, height * aspect, 5 * tile * min(1, aspect))
            sized.append((size * (1 if turned == (aspect < 1) else 1.3), turned, plan))
    _, turned, plan = min(sized, key=lambda each: each[0])
    return plan.transposed() if turned else plan


__all__ = ["Figure", "Gauge", "Mark", "Plan", "figure_of", "in_proportion", "in_room"]
