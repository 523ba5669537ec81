"""The times when there is nothing to play: a deal in progress, and a table without its host."""

from p2pdomino.table.scene import Scene
from p2pdomino.ui import narration
from p2pdomino.ui.drawing.canvas import Canvas
from p2pdomino.ui.drawing.chrome import Key
from p2pdomino.ui.drawing.table import draw_heading
from p2pdomino.ui.words import absence, duration

_CARRY_ON = (
    "The connection to the others is lost. You can wait for them to come back, or carry on here:"
    " the scores stand, and bots stand in for whoever is missing."
)


def draw_dealing(canvas: Canvas, scene: Scene, now: float) -> None:
    draw_heading(canvas, scene)
    felt = canvas.part(0, 1, canvas.width, canvas.height - 1, "felt")
    missing = [f"{player.name}: {away}" for player in scene.players if (away := absence(player, now))]
    lines = ["Shuffling and dealing…", "", *missing, narration.voids(scene.voids)]
    for row, line in enumerate(lines[: felt.height]):
        felt.centre(max(0, felt.height - len(lines)) // 2 + row, line, "warn" if row else "bold")


def draw_lost(canvas: Canvas, scene: Scene, seconds: float) -> None:
    """In place of the title bar."""
    who = "Most of the table" if scene.hosting else f"The host{_named(scene)}"
    canvas.part(0, 0, canvas.width, 1, "alarm").centre(
        0, f"{who} is out of reach. Trying for {duration(seconds)}…"
    )


def _named(scene: Scene) -> str:
    """After a hand-over, that is no longer whoever the table is named for."""
    hosts = (
        player.name for seat, player in enumerate(scene.players) if player.hosting and seat != scene.seat
    )
    return "".join(f", {name}," for name in hosts)


def draw_carry_on(canvas: Canvas, scene: Scene) -> list[Key]:
    felt = canvas.part(0, 1, canvas.width, canvas.height - 1, "felt")
    top = max(0, felt.height // 2 - 4)
    resumes = f" If the host{_named(scene)} has quit, they can choose Resume a match." * (not scene.hosting)
    felt.centre(top, "Wait, or carry on here?", "accent bold")
    y = felt.paragraph(max(2, (felt.width - 60) // 2), top + 2, _CARRY_ON + resumes) + 1
    felt.centre(y, "To wait, do nothing. To carry on here, press c, then type yes.", "bold")
    return [Key("c", "carry on here", "c")]
