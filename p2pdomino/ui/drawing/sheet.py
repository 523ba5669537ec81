"""The end of a round: every hand face up, the score sheet, and the audit's verdict."""

from p2pdomino.phrases import Text, phrase
from p2pdomino.table.scene import Scene
from p2pdomino.ui.drawing.board import sizes_for
from p2pdomino.ui.drawing.canvas import Canvas, Span, padded, shorten, width_of
from p2pdomino.ui.drawing.chrome import draw_too_small
from p2pdomino.ui.drawing.hands import spread
from p2pdomino.ui.drawing.table import draw_heading
from p2pdomino.words import results
from p2pdomino.words.table import team_of
from p2pdomino.words.voice import Voice

_ROUND, _TOTAL = phrase("Round", context="column"), phrase("Total", context="column")


def draw_result(canvas: Canvas, scene: Scene, prompt: Text) -> None:
    outcome, voice, across = scene.outcomes[-1], Voice.of(scene), canvas.width - 2
    won = results.match_result(scene.winners, voice, scene.rules) if scene.stage == "over" else None
    banner = canvas.wrap(won, across, 2)
    result = canvas.wrap(results.round_result(outcome, voice, scene.rules), across, 3)
    verdict = "✓ " + canvas.say(results.verdict(outcome, voice))
    notes = [(line, "good") for line in canvas.wrap(verdict, across, 3)]
    notes += [(line, "warn") for line in canvas.wrap(results.voids(scene.voids), across, 1)]
    notes += [(line, "accent") for line in canvas.wrap(prompt, across, 2) or [""]]
    top = 1 + len(banner) + len(result)
    rows = canvas.height - top - len(notes)
    if rows <= len(scene.players):
        draw_too_small(canvas)
        return

    sums = [
        line for told in results.sums(outcome, scene.rules, voice) for line in canvas.wrap(told, across, 2)
    ]
    sums = sums[: rows - len(scene.players) - 1]
    notes, rows = [(line, "") for line in sums] + notes, rows - len(sums)

    draw_heading(canvas, scene)
    for y, line in enumerate(banner, 1):
        canvas.part(0, y, canvas.width, 1, "call").centre(0, line)
    for y, line in enumerate(result, top - len(result)):
        canvas.centre(y, line, "bold")
    felt = canvas.part(0, top, canvas.width, rows, "felt")
    longest = max(map(len, outcome.result.hands)) * sizes_for(scene.rules).pips.box()[0]
    width = min(max(80, longest + 50), felt.width)
    _draw_hands(felt.part((felt.width - width) // 2, 0, width, rows), scene)
    for y, (line, style) in enumerate(notes, top + rows):
        canvas.put(1, y, line, style)
    canvas.button(0, canvas.height - 1, canvas.width, 1, "enter")


def _draw_hands(canvas: Canvas, scene: Scene) -> None:
    outcome, teams = scene.outcomes[-1], scene.rules.teams(len(scene.players))
    seats = [seat for team in teams for seat in team]
    labels = [_label(canvas, scene, seat, canvas.width // 4) for seat in seats]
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
    lowest = canvas.reader.gettext("(lowest total wins)")
    if scene.rules.lowest_wins and x + width_of(lowest) + 2 < right:
        canvas.put(right - width_of(lowest) - 1, top, lowest, "dim")
    tiles.draw(canvas.part(left, top + 1, right - left - 1, tiles.height))
    for row, seat in enumerate(seats):
        y, won = top + 1 + tiles.middle(row), seat in outcome.result.winners
        canvas.put(1, y, ("► " if won else "  ") + labels[row], "accent" if won else "bold")
        canvas.put(left + 1, y, "" if hands[row] else canvas.reader.pgettext("tiles", "none"), "dim")
        score = outcome.result.scores[seat]
        x = canvas.put(right, y, f"{sum(map(scene.rules.cost, hands[row])):>{worth}}", "dim")
        if any(seat == team[0] for team in teams):
            x = canvas.put(x, y, (f"{score:+}" if score else "0").rjust(gain))
            canvas.put(x, y, f"{outcome.totals[seat]:>{total}}", "bold")
    for y, spans in enumerate(sheet, top + tiles.height + 2):
        canvas.spans(3, y, spans)


def _label(canvas: Canvas, scene: Scene, seat: int, width: int) -> str:
    team = f", {canvas.say(team_of(scene, seat))}" * bool(team_of(scene, seat))
    return shorten(canvas.say(Voice.of(scene).one(seat)), width - width_of(team), 2) + team


def score_sheet(canvas: Canvas, scene: Scene, width: int) -> list[list[Span]]:
    """A row for each side and a column for each round. If room is short, the first rounds are summed."""
    teams = scene.rules.teams(len(scene.players))
    seats = [scene.seat if scene.seat in team else team[0] for team in teams]
    labels = [_label(canvas, scene, seat, width // 4) for seat in seats]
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
