"""The lobby: who is here, the rules in force, and the host's controls."""

from p2pdomino.bots.levels import USUAL
from p2pdomino.net.connection import Connection
from p2pdomino.table.scene import Scene
from p2pdomino.ui.drawing.canvas import Canvas, shorten, wrap
from p2pdomino.ui.drawing.chrome import Key
from p2pdomino.ui.drawing.table import draw_heading
from p2pdomino.ui.words import (
    OFFERED_LEVELS,
    about_seat,
    host_name,
    house_lines,
    promise,
    rules_in_force,
    seating_problem,
    team_of,
)

_START, _ADD = -2, -1
_SEATS_WIDTH = 42


class Lobby:
    """The host's cursor is on a seat, or on one of the two actions above the seats."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._row = _START
        self._lifted: int | None = None
        """A seat that waits for another to swap with."""

    @property
    def is_busy(self) -> bool:
        """The host's cursor is among the seats."""
        return self._row >= 0

    def follow(self, scene: Scene) -> None:
        self._row = min(self._row, len(scene.players) - 1)
        if self._lifted is not None and self._lifted >= len(scene.players):
            self._lifted = None

    def draw(self, canvas: Canvas, scene: Scene, refusal: str, now: float) -> None:
        draw_heading(canvas, scene)
        top = 1 + self._draw_invitation(canvas, scene)
        top += canvas.height - top > 14
        rows = canvas.height - top - 3
        width = min(_SEATS_WIDTH + 10 * (canvas.width >= 120), canvas.width * 3 // 5)
        self._draw_seats(canvas.part(1, top, width - 2, rows), scene, now)
        _draw_rules(canvas.part(width + 1, top, min(100, canvas.width - width - 2), rows), scene)
        canvas.spans(1, canvas.height - 3, [(promise(scene.sealed), "dim")])
        canvas.paragraph(
            1, canvas.height - 2, refusal or self._sentence(scene), "warn" if refusal else "bold"
        )

    def _draw_invitation(self, canvas: Canvas, scene: Scene) -> int:
        commands = self._connection.invitations[: max(1, min(4, canvas.height - 17))]
        if not commands:
            felt = canvas.part(0, 1, canvas.width, 3 if canvas.height >= 18 else 1, "felt")
            role = "watching" if scene.seat is None else "seated at"
            felt.centre(felt.height // 2, f"You are {role} {scene.table}.", "bold")
            return felt.height
        felt = canvas.part(0, 1, canvas.width, len(commands) + 1, "felt")
        felt.spans(1, 0, [("Friends choose Find a table on their start screen, or type:", "")])
        for y, command in enumerate(commands, 1):
            felt.spans(3, y, [(command, "accent" if y == 1 else "dim")])
        return felt.height

    def _draw_seats(self, canvas: Canvas, scene: Scene, now: float) -> None:
        seats = max(len(scene.players), min(scene.rules.players))
        rows = [*([_START, _ADD] if scene.hosting else []), *range(seats)]
        first = max(0, rows.index(self._row) + 1 - canvas.height) if scene.hosting else 0
        gap = scene.hosting and canvas.height > len(rows)
        for place, row in enumerate(rows[first : first + canvas.height]):
            here = scene.hosting and row == self._row
            line = canvas.part(0, place + (gap and row >= 0), canvas.width, 1, "call" if here else "")
            line.put(0, 0, "►" if here else "=" if row == self._lifted else "")
            if row >= len(scene.players):
                line.spans(2, 0, [(f"{row + 1}  free seat  {team_of(scene, row)}", "dim")])
                continue
            line.button(0, 0, line.width, 1, f"row {row}")
            if row < 0:
                line.put(2, 0, "Start the match" if row == _START else "Add a bot", "bold")
                continue
            player = scene.players[row]
            about = about_seat(scene, row, now)
            name = shorten(player.name, max(8, line.width - len(about) - 7), 2)
            line.spans(2, 0, [(f"{row + 1}  ", ""), (name, "bold"), (f"  {about}", "" if here else "dim")])

    def _sentence(self, scene: Scene) -> str:
        problem = seating_problem(scene)
        partners = " Seats 1 and 3 play against 2 and 4." * bool(team_of(scene, 0))
        if not scene.hosting:
            return f"Waiting for {host_name(scene)} to start the match. {problem}{partners}"
        if self._lifted is not None:
            name = scene.players[self._lifted].name
            free = " A free seat needs a friend or a bot in it first." * bool(problem)
            return f"Move to the player that {name} should swap with, and press Enter.{free}"
        if self._row == _ADD:
            return "Enter adds a bot."
        if self._row >= 0:
            return f"Enter lets {scene.players[self._row].name} swap seats with another player.{partners}"
        if problem:
            return f"{problem} Wait for a friend, or press + to add a bot."
        swap = " To change partners, go to a seat and press Enter." * bool(partners)
        return f"Enter starts the match with these {len(scene.players)} players.{partners}{swap}"

    def keys(self, scene: Scene) -> list[Key]:
        if not scene.hosting:
            return []
        if self._lifted is not None:
            return [Key("↑↓", "move"), Key("Enter", "swap", "enter"), Key("Esc", "cancel", "escape")]
        if self._row < 0:
            does = "start" if self._row == _START else "add"
            bot = [Key("+", "add a bot", "+")] * (len(scene.players) < max(scene.rules.players))
            return [Key("↑↓", "move"), Key("Enter", does, "enter"), *bot]
        level = [Key("←→", "level", "right")] * bool(scene.players[self._row].bot)
        remove = [Key("x", "remove", "x")] * (self._row != scene.seat)
        return [Key("↑↓", "move"), Key("Enter", "swap", "enter"), *level, *remove]

    def press(self, key: str, scene: Scene) -> None:
        if not scene.hosting:
            return
        if key.startswith("row "):
            self._row = min(int(key[4:]), len(scene.players) - 1)
            key = "enter" if self._row < 0 or self._lifted is not None else ""
        row, table = self._row, self._connection
        if key in ("up", "down"):
            # During a swap the cursor keeps to the players, or the next Enter could start the match.
            top = _START if self._lifted is None else 0
            self._row = (row - top + (1 if key == "down" else -1)) % (len(scene.players) - top) + top
        elif key == "escape":
            self._lifted, self._row = None, _START
        elif key == "+" or (key, row) == ("enter", _ADD):
            table.add_bot(USUAL)
        elif (key, row) == ("enter", _START):
            self._lifted = None
            table.start()
        elif row < 0:
            return
        elif key == "enter":
            if self._lifted not in (None, row):
                table.swap(self._lifted, row)
            self._lifted = row if self._lifted is None else None
        elif key in ("x", "X", "delete") and row != scene.seat:
            self._lifted = None
            table.remove(row)
        elif key in ("left", "right") and (level := scene.players[row].bot):
            at = OFFERED_LEVELS.index(level) if level in OFFERED_LEVELS else 0
            table.set_bot(row, OFFERED_LEVELS[(at + (1 if key == "right" else -1)) % len(OFFERED_LEVELS)])


def _draw_rules(canvas: Canvas, scene: Scene) -> None:
    """The house rules, the changed ones first; then as much of the rules as there is room for."""
    lines = [(f"The rules of {scene.rules.title}", "bold")]
    lines += [(line, "") for line in wrap(scene.rules.pitch, canvas.width)] + [("", "")]
    for text, changed in sorted(house_lines(scene), key=lambda line: not line[1]):
        lines.append((f"{text} (changed)", "accent") if changed else (text, ""))
    whole = [(line, "") for text in rules_in_force(scene)[:-1] for line in ("", *wrap(text, canvas.width))]
    if len(lines) + len(whole) <= canvas.height:
        lines += whole
    else:
        lines = [*lines[: canvas.height - 1], ("? shows all the rules", "dim")]
    for y, line in enumerate(lines):
        canvas.spans(0, y, [line])
