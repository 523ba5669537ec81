"""Where the tiles of a layout lie, in any face's own units.

A face says how large its tiles and marks are, with a `Gauge`, and gets a `Plan` of boxes to draw: a terminal
counts in cells and a browser in pixels. Nothing here is a word or a colour.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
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
    rooms = [(across, int(across / aspect)) for across in (tile * n for n in (5, 7, 10, 14, 20, 28, 100))]
    plans = [
        plan.transposed() if turned else plan
        for turned in (False, True)
        for plan in islice(_whole(figure, gauge, (room[::-1] if turned else room for room in rooms)), 2)
    ]
    return min(plans, key=lambda plan: max(plan.width, plan.height * aspect))


def _whole(figure: Figure, gauge: Gauge, rooms: Iterable[tuple[int, int]]) -> Iterator[Plan]:
    for room in rooms:
        yield from islice((p for p in figure.plans([gauge], *room) if p.whole and p.fits(*room)), 1)


__all__ = ["Figure", "Gauge", "Mark", "Plan", "figure_of", "in_proportion", "in_room"]
