"""Who is at the table: whose turn it is, and each one's tiles, score and last act or absence."""

from p2pdomino.rules import View
from p2pdomino.table.scene import Scene
from p2pdomino.ui.drawing.canvas import Canvas, shorten, width_of
from p2pdomino.ui.words import Names, absence, duration, last_act, points, team_of


def player_rows(players: int, canvas: Canvas) -> int:
    """One row each, or two columns where height is short or width is plenty."""
    paired = canvas.width >= 140 or (players > 4 and canvas.height < 36)
    return -(-players // 2) if paired else players


def draw_players(canvas: Canvas, scene: Scene, view: View, now: float) -> None:
    seats = len(scene.players)
    width = canvas.width // -(-seats // canvas.height)
    names, roomy = Names.of(scene), width >= 60
    longest = max(width_of(names.one(seat)) for seat in range(seats))
    name_width = min(longest, 20 if width >= 80 else 12 if roomy else 8 if width >= 40 else 6)
    digits = max(len(str(points(view, seat))) for seat in range(seats))
    for seat, player in enumerate(scene.players):
        column, y = divmod(seat, canvas.height)
        row = canvas.part(column * width, y, width - (not roomy and column == 0), 1)
        in_turn, count = seat == view.turn and scene.stage == "playing", view.counts[seat]
        row.put(int(roomy), 0, "►" * in_turn, "accent")
        x = 1 + 2 * roomy
        row.put(x, 0, shorten(names.one(seat), name_width, 2), "accent" if in_turn else "bold")
        gap = "  " if roomy else " "
        team = team_of(scene, seat)
        unit = "points" if roomy else "pts"
        x = row.spans(
            x + name_width,
            0,
            [
                (f"{gap}{team}" * bool(team), "dim"),
                (f"{gap}{count:>2} {'tile ' if count == 1 else 'tiles'}", "warn" if count == 1 else ""),
                (f"{gap}{points(view, seat):>{digits + roomy}} {unit}{gap}", ""),
            ],
        )
        away, act = absence(player, now), last_act(view.history, seat)
        if away and len(away) > row.width - x:
            since = now - (now if player.away_since is None else player.away_since)
            away = f"{'bot' if player.stand_in else 'away'} {duration(since)}"
        if away:
            x = row.spans(x, 0, [(away, "warn")]) + 2
        row.spans(x, 0, [(_fitted(act, row.width - x), "dim")])


def _fitted(act: str, room: int) -> str:
    last = act.rpartition(", ")[2]
    return next((text for text in (act, last, last.removeprefix("played ")) if len(text) <= room), "")
