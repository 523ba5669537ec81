"""The times when there is nothing to play: a deal in progress, and a table without its host."""

from p2pdomino.client.narration import prompts, results
from p2pdomino.client.narration.table import absence, duration, way_back
from p2pdomino.faces.terminal.drawing.canvas import Canvas
from p2pdomino.faces.terminal.drawing.chrome import KeyHint
from p2pdomino.faces.terminal.drawing.table import draw_heading
from p2pdomino.i18n import Text, phrase, sentences
from p2pdomino.node.table_state import TableState

YES = phrase("yes", context="typed to confirm")


def draw_dealing(canvas: Canvas, scene: TableState, sentence: Text | None, now: float) -> None:
    draw_heading(canvas, scene)
    felt = canvas.part(0, 1, canvas.width, canvas.height - 1, "felt")
    missing = [f"{p.name}: {canvas.say(away)}" for p in scene.players if (away := absence(p, now))]
    heading = canvas.wrap(sentence or prompts.DEALING, felt.width - 2, 3)
    lines = [*heading, "", *missing]
    lines += canvas.wrap(results.voids(scene.voids), felt.width - 2, 2)
    for row, line in enumerate(lines[: felt.height]):
        style = "bold" if row < len(heading) else "warn"
        felt.centre(max(0, felt.height - len(lines)) // 2 + row, line, style)


def draw_lost(canvas: Canvas, scene: TableState, seconds: float) -> None:
    """In place of the title bar."""
    if scene.hosting:
        who = phrase("Most of the table is out of reach.")
    elif name := _host(scene):
        who = phrase("The host, {name}, is out of reach.", name=name)
    else:
        who = phrase("The host is out of reach.")
    trying = phrase("Trying for {time}…", time=duration(seconds))
    canvas.part(0, 0, canvas.width, 1, "alarm").centre(0, sentences(who, trying))


def _host(scene: TableState) -> str:
    """After a hand-over, that is no longer whoever the table is named for."""
    return next((p.name for seat, p in enumerate(scene.players) if p.hosting and seat != scene.seat), "")


def draw_carry_on(canvas: Canvas, scene: TableState, choice: Text | None, more: Text = "") -> list[KeyHint]:
    draw_heading(canvas, scene)
    felt = canvas.part(0, 1, canvas.width, canvas.height - 1, "felt")
    top, margin = max(0, felt.height // 2 - 9), max(2, (felt.width - 64) // 2)
    felt.centre(top, phrase("Wait, or carry on here?"), "accent bold")
    y = felt.paragraph(margin, top + 2, sentences(choice, way_back(scene))) + 1
    how = phrase("To wait, do nothing. To carry on here, press c, then type {yes}.")
    y = felt.paragraph(margin, y, how.format(yes=YES), "bold") + 1
    felt.paragraph(margin, y, more, "accent")
    return [KeyHint("c", phrase("carry on here", context="key"), "c")]
