"""The end of a round: every hand face up, the score sheet, and the audit's verdict."""

from p2pdomino.client.narration import results
from p2pdomino.client.narration.perspective import Perspective
from p2pdomino.client.narration.table import team_of
from p2pdomino.faces.terminal.drawing.board import sizes_for
from p2pdomino.faces.terminal.drawing.canvas import Canvas, Span, padded, shorten, width_of
from p2pdomino.faces.terminal.drawing.chrome import draw_too_small
from p2pdomino.faces.terminal.drawing.hands import spread
from p2pdomino.faces.terminal.drawing.table import draw_heading
from p2pdomino.i18n import Text, phrase, sentences
from p2pdomino.node.table_state import TableState

_ROUND, _TOTAL = phrase("Round", context="column"), phrase("Total", context="column")


def draw_result(canvas: Canvas, scene: TableState, prompt: Text, tally: Text | None = None) -> None:
    over, across = scene.stage == "over", canvas.width - 2
    banner = canvas.wrap(results.match_headline(scene, Perspective.of(scene)) if over else None, across, 2)
    if not scene.outcomes:
        draw_heading(canvas, scene)
        below = _draw_banner(canvas, canvas.height // 3, banner, starred=False) + 1
        canvas.paragraph(1, below, sentences(tally, prompt), "accent")
        return
    outcome = scene.outcomes[-1]
    perspective = Perspective.of(scene).in_round(outcome)
    told = sentences(results.round_result(outcome, perspective, scene.rules), results.streak(scene.outcomes))
    result = canvas.wrap(told, across, 3)
    verdict = "✓ " + canvas.say(results.verdict(outcome, perspective))
    notes = [(line, "good") for line in canvas.wrap(verdict, across, 3) if not scene.practice]
    notes += [(line, "warn") for line in canvas.wrap(results.voids(scene.voids), across, 1)]
    notes += [(line, "accent") for line in canvas.wrap(prompt, across, 2) or [""]]
    top = 1 + len(banner) + len(result)
    rows = canvas.height - top - len(notes)
    if rows <= len(scene.players):
        draw_too_small(canvas)
        return

    asides = (*results.sums(outcome, scene.rules, perspective), tally)
    sums = [line for told in asides for line in canvas.wrap(told, across, 2)][: rows - len(scene.players) - 1]
    notes, rows = [(line, "") for line in sums] + notes, rows - len(sums)
    starred = bool(scene.winners) and rows >= len(scene.players) + 8
    top, rows = top + 2 * starred, rows - 2 * starred

    draw_heading(canvas, scene)
    _draw_banner(canvas, 1, banner, starred=starred)
    if perspective.you in outcome.result.winners and not over:
        _draw_banner(canvas, 1, result, starred=False)
    else:
        for y, line in enumerate(result, top - len(result)):
            canvas.centre(y, line, "bold")
    felt = canvas.part(0, top, canvas.width, rows, "felt")
    longest = max(map(len, outcome.result.hands)) * sizes_for(scene.rules).pips.box()[0]
    width = min(max(80, longest + 50), felt.width)
    _draw_hands(felt.part((felt.width - width) // 2, 0, width, rows), scene)
    for y, (line, style) in enumerate(notes, top + rows):
        canvas.put(1, y, line, style)
    canvas.button(0, canvas.height - 1, canvas.width, 1, "enter")


def _draw_banner(canvas: Canvas, top: int, lines: list[str], *, starred: bool) -> int:
    """Gold, from edge to edge. Returns the row after it."""
    band = canvas.part(0, top, canvas.width, len(lines) + 2 * starred, "call")
    for y, line in enumerate(lines, int(starred)):
        band.centre(y, f"★  {line}  ★" if len(lines) == 1 and width_of(line) + 6 <= band.width else line)
    for y in (0, band.height - 1) * starred:
        band.centre(y, "   ·   ".join("★" * (band.width // 8 - bool(y))))
    return top + band.height


def _draw_hands(canvas: Canvas, scene: TableState) -> None:
    outcome = scene.outcomes[-1]
    teams = results.sides(outcome, scene.rules)
    seats, perspective = [seat for team in teams for seat in team], Perspective.of(scene).in_round(outcome)
    labels = [_label(canvas, scene, perspective, seat, canvas.width // 4) for seat in seats]
    titles = [canvas.say(title) for title in (phrase("Worth", context="column"), _ROUND, _TOTAL)]
    worth, gain, total = (max(5, width_of(title)) + 2 for title in titles)
    left, right = max(map(width_of, labels)) + 4, canvas.width - worth - gain - total - 2
    sheet = score_sheet(canvas, scene, canvas.width - 4) if len(scene.outcomes) > 1 else []
    sizes, hands = sizes_for(scene.rules), [outcome.result.hands[seat] for seat in seats]
    tiles = spread(hands, sizes, right - left - 1, canvas.height - 2 - len(sheet))
    if not tiles.size or tiles.height > canvas.height - 2 - len(sheet):
        sheet, tiles = [], spread(hands, sizes, right - left - 1, canvas.height - 1)

    top = (canvas.height - 1 - tiles.height - len(sheet) - bool(sheet)) // 2
    x = canvas.part(0, top, right, 1).spans(left + 1, 0, [(phrase("Tiles left"), "dim")])
    canvas.put(right, top, "".join(map(str.rjust, titles, (worth, gain, total))), "dim")
    lowest = canvas.say(phrase("(lowest total wins)"))
    if scene.rules.lowest_wins and x + width_of(lowest) + 2 < right:
        canvas.put(right - width_of(lowest) - 1, top, lowest, "dim")
    tiles.draw(canvas.part(left, top + 1, right - left - 1, tiles.height))
    for row, seat in enumerate(seats):
        y, won = top + 1 + tiles.middle(row), seat in outcome.result.winners
        canvas.put(1, y, ("► " if won else "  ") + labels[row], "accent" if won else "bold")
        canvas.put(left + 1, y, "" if hands[row] else canvas.say(phrase("none", context="tiles")), "dim")
        score = outcome.result.scores[seat]
        x = canvas.put(right, y, f"{sum(map(scene.rules.cost, hands[row])):>{worth}}", "dim")
        if any(seat == team[0] for team in teams):
            x = canvas.put(x, y, (f"{score:+}" if score else "0").rjust(gain))
            canvas.put(x, y, f"{outcome.totals[seat]:>{total}}", "bold")
    for y, spans in enumerate(sheet, top + tiles.height + 2):
        canvas.spans(3, y, spans)


def _label(canvas: Canvas, scene: TableState, perspective: Perspective, seat: int, width: int) -> str:
    team = f", {canvas.say(team_of(scene, seat))}" * bool(team_of(scene, seat))
    return shorten(canvas.say(perspective.one(seat)), width - width_of(team), 2) + team


def score_sheet(canvas: Canvas, scene: TableState, width: int) -> list[list[Span]]:
    """A row for each side and a column for each round. If room is short, the first rounds are summed."""
    teams = scene.rules.teams(len(scene.players))
    seats = [scene.seat if scene.seat in team else team[0] for team in teams]
    labels = [_label(canvas, scene, Perspective.of(scene), seat, width // 4) for seat in seats]
    corner, total = canvas.say(_ROUND), "  " + canvas.say(_TOTAL).rjust(5)
    left = max(map(width_of, (corner, *labels)))
    columns = [(str(outcome.number), outcome.result.scores) for outcome in scene.outcomes]
    step = 2 + max((len(str(score)) for _, scores in columns for score in scores), default=1)
    step = max(4, step, len(str(len(columns))) + 2)
    room = (width - left - len(total)) // step
    if len(columns) > room:
        summed = scene.outcomes[len(columns) - room + 1]
        columns = [(f"1-{summed.number}", summed.totals), *columns[len(columns) - room + 2 :]]
    widths = [max(step, len(title) + 2, len(str(max(scores))) + 2) for title, scores in columns]
    totals = scene.outcomes[-1].totals if scene.outcomes else (0,) * len(scene.players)
    titles = "".join(title.rjust(wide) for (title, _), wide in zip(columns, widths, strict=True))
    rows = [[(padded(corner, left) + titles + total, "dim")]]
    for seat, label in zip(seats, labels, strict=True):
        figures = "".join(
            str(scores[seat]).rjust(wide) for (_, scores), wide in zip(columns, widths, strict=True)
        )
        rows.append([(padded(label, left), "bold"), (figures, ""), (f"{totals[seat]:>{len(total)}}", "bold")])
    return rows
