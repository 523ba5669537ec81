"""The end of a round: every hand face up, the score sheet, and the audit's verdict."""

from p2pdomino.table.scene import Scene
from p2pdomino.ui import narration
from p2pdomino.ui.drawing.board import sizes_for
from p2pdomino.ui.drawing.canvas import Canvas, Span, shorten, width_of, wrap
from p2pdomino.ui.drawing.chrome import draw_too_small
from p2pdomino.ui.drawing.hands import spread
from p2pdomino.ui.drawing.table import draw_heading
from p2pdomino.ui.words import Names, team_of

_FIGURES = "Worth  Round  Total"
_LOWEST_WINS = "(lowest total wins)   "


def draw_result(canvas: Canvas, scene: Scene, prompt: str) -> None:
    outcome, names = scene.outcomes[-1], Names.of(scene)
    result = wrap(narration.round_result(outcome, names), canvas.width - 2, 2)
    notes = [(line, "good") for line in wrap("✓ " + narration.verdict(outcome, names), canvas.width - 2, 2)]
    notes += [(line, "warn") for line in wrap(narration.voids(scene.voids), canvas.width - 2, 1) if line]
    top = 1 + (scene.stage == "over") + len(result)
    rows = canvas.height - top - len(notes) - 1
    if rows <= len(scene.players):
        draw_too_small(canvas)
        return

    draw_heading(canvas, scene)
    if scene.stage == "over":
        won = narration.match_result(scene.winners, names, scene.rules)
        canvas.part(0, 1, canvas.width, 1, "call").centre(0, won)
    for y, line in enumerate(result, top - len(result)):
        canvas.centre(y, line, "bold")
    felt = canvas.part(0, top, canvas.width, rows, "felt")
    longest = max(map(len, outcome.result.hands)) * sizes_for(scene.rules).pips.box()[0]
    width = min(max(80, longest + 50), felt.width)
    _draw_hands(felt.part((felt.width - width) // 2, 0, width, rows), scene)
    for y, (line, style) in enumerate([*notes, (shorten(prompt, canvas.width - 2), "accent")], top + rows):
        canvas.put(1, y, line, style)
    canvas.button(0, canvas.height - 1, canvas.width, 1, "enter")


def _draw_hands(canvas: Canvas, scene: Scene) -> None:
    outcome, seats = scene.outcomes[-1], range(len(scene.players))
    labels = [_label(scene, seat, canvas.width // 4) for seat in seats]
    left, right = max(map(width_of, labels)) + 4, canvas.width - len(_FIGURES) - 2
    sheet = score_sheet(scene, canvas.width - 4) if len(scene.outcomes) > 1 else []
    sizes, hands = sizes_for(scene.rules), outcome.result.hands
    tiles = spread(hands, sizes, right - left - 1, canvas.height - 2 - len(sheet))
    if not tiles.size or tiles.height > canvas.height - 2 - len(sheet):
        sheet, tiles = [], spread(hands, sizes, right - left - 1, canvas.height - 1)

    top = (canvas.height - 1 - tiles.height - len(sheet) - bool(sheet)) // 2
    canvas.put(left, top, " Tiles left", "dim")
    canvas.put(right, top, _FIGURES, "dim")
    if scene.rules.lowest_wins and right - left > len(_LOWEST_WINS) + 12:
        canvas.put(right - len(_LOWEST_WINS), top, _LOWEST_WINS, "dim")
    tiles.draw(canvas.part(left, top + 1, right - left - 1, tiles.height))
    for seat in seats:
        y, won = top + 1 + tiles.middle(seat), seat in outcome.result.winners
        canvas.put(1, y, ("► " if won else "  ") + labels[seat], "accent" if won else "bold")
        canvas.put(left, y, "" if hands[seat] else " none", "dim")
        x = canvas.put(right, y, f"{sum(map(scene.rules.cost, hands[seat])):>5}", "dim")
        x = canvas.put(
            x, y, f"{outcome.result.scores[seat]:>+7}" if outcome.result.scores[seat] else "      0"
        )
        canvas.put(x, y, f"{outcome.totals[seat]:>7}", "bold")
    for y, row in enumerate(sheet, top + tiles.height + 2):
        canvas.spans(3, y, row)


def _label(scene: Scene, seat: int, width: int) -> str:
    team = f", {team_of(scene, seat)}" * bool(team_of(scene, seat))
    return shorten(Names.of(scene).one(seat), width - len(team), 2) + team


def score_sheet(scene: Scene, width: int) -> list[list[Span]]:
    """A row for each seat and a column for each round. If room is short, the first rounds are summed."""
    seats = range(len(scene.players))
    labels = [_label(scene, seat, width // 4) for seat in seats]
    left = max(6, *map(width_of, labels))
    columns = [(str(outcome.number), outcome.result.scores) for outcome in scene.outcomes]
    step = 2 + max((len(str(score)) for _, scores in columns for score in scores), default=1)
    room = (width - left - 7) // max(4, step)
    if len(columns) > room:
        summed = scene.outcomes[len(columns) - room + 1]
        columns = [(f"1-{summed.number}", summed.totals), *columns[len(columns) - room + 2 :]]
    widths = [max(step, 4, len(title) + 2, len(str(max(scores))) + 2) for title, scores in columns]
    totals = scene.outcomes[-1].totals if scene.outcomes else (0,) * len(seats)
    titles = "".join(title.rjust(wide) for (title, _), wide in zip(columns, widths, strict=True))
    rows = [[("Round".ljust(left) + titles + "  Total", "dim")]]
    for seat, label in zip(seats, labels, strict=True):
        figures = "".join(
            str(scores[seat]).rjust(wide) for (_, scores), wide in zip(columns, widths, strict=True)
        )
        rows.append(
            [(label + " " * (left - width_of(label)), "bold"), (figures, ""), (f"{totals[seat]:>7}", "bold")]
        )
    return rows
