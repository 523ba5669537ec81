"""The players as a list, where there are too many for places: each one's tiles, score and doings."""

from p2pdomino.client.narration.moves import last_points
from p2pdomino.client.narration.perspective import Perspective
from p2pdomino.client.narration.table import absence, brief_absence, last_act, points, team_of
from p2pdomino.faces.terminal.drawing.canvas import Canvas, Span, padded, shorten, width_of
from p2pdomino.i18n import Text, joined, phrase
from p2pdomino.node.table_state import TableState
from p2pdomino.rules import View


def player_rows(players: int, canvas: Canvas) -> int:
    """One row each, or two columns where height is short or width is plenty."""
    paired = canvas.width >= 140 or (players > 4 and canvas.height < 36)
    return -(-players // 2) if paired else players


def draw_players(canvas: Canvas, state: TableState, view: View, now: float) -> None:
    seats, perspective = range(len(state.players)), Perspective.of(state)
    width = canvas.width // -(-len(seats) // canvas.height)
    roomy = width >= 60
    gap, left = ("  ", 3) if roomy else (" ", 1)
    tiles = phrase("{count} tile", "{count} tiles")
    score = phrase("{count} point", "{count} points") if roomy else phrase("{count} pt", "{count} pts")
    teams = _column([canvas.say(team_of(state, seat)) for seat in seats], gap)
    held = _column([(" " if n < 10 else "") + canvas.say(tiles.format(count=n)) for n in view.counts], gap)
    figures = [points(view, seat) for seat in seats]
    digits = max(len(str(figure)) for figure in figures) + roomy
    scores = _column([" " * (digits - len(str(n))) + canvas.say(score.format(count=n)) for n in figures], gap)
    names = [canvas.say(perspective.one(seat)) for seat in seats]
    spare = width - left - 2 - width_of(teams[0] + held[0] + scores[0])
    name_width = min(max(map(width_of, names)), spare, 20 if width >= 80 else 12 if roomy else 8)
    for seat in seats:
        column, y = divmod(seat, canvas.height)
        row = canvas.part(column * width, y, width - (not roomy and column == 0), 1)
        in_turn = seat == view.turn and state.stage == "playing"
        row.put(int(roomy), 0, "►" if in_turn else "", "accent")
        row.put(left, 0, shorten(names[seat], name_width, 2), "accent" if in_turn else "bold")
        is_last = view.counts[seat] == 1
        facts = [(teams[seat], "dim"), (held[seat], "warn" if is_last else ""), (scores[seat], "")]
        x = row.spans(left + name_width, 0, facts) + len(gap)
        row.spans(x, 0, doings(row, state, view, seat, now, row.width - x))


def doings(canvas: Canvas, state: TableState, view: View, seat: int, now: float, width: int) -> list[Span]:
    """A player's absence, last points and last act, as fully as `width` allows."""
    player, spans = state.players[seat], []
    if away := canvas.say(absence(player, now)):
        away = away if width_of(away) <= width else canvas.fit(brief_absence(player, now), width)
        spans, width = [(away, "warn")], width - width_of(away) - 2
    if (earned := canvas.say(last_points(view, seat))) and width_of(earned) <= width:
        spans.append((f"  {earned}" if spans else earned, "accent"))
        width -= width_of(earned) + 2
    if acts := last_act(view.history, seat, yours=seat == state.seat):
        last = next(played.move for played in reversed(view.history) if played.seat == seat)
        briefest = f"{last.touching}-{last.outward}" if last.tile else ""
        wordings: list[Text] = [joined(acts), acts[-1], briefest]
        if told := next((text for text in map(canvas.say, wordings) if width_of(text) <= width), ""):
            spans.append((f"  {told}" if spans else told, "dim"))
    return spans


def _column(texts: list[str], gap: str) -> list[str]:
    width = max(map(width_of, texts))
    return [gap + padded(text, width) for text in texts] if width else texts
