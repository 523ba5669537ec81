"""The lobby: who is here, the rules in force, and the host's controls."""

from collections.abc import Callable

from p2pdomino.client import intents
from p2pdomino.client.intents import OFFERED_LEVELS
from p2pdomino.client.narration import prompts
from p2pdomino.client.narration.evening import onlookers
from p2pdomino.client.narration.marks import table_name
from p2pdomino.client.narration.table import (
    about_seat,
    absence,
    house_lines,
    promise,
    rules_in_force,
    seating_problem,
    team_of,
)
from p2pdomino.client.narration.web import phones_trust
from p2pdomino.client.runner import ClientRunner
from p2pdomino.client.view_model import ViewModel
from p2pdomino.faces.terminal.drawing.canvas import Canvas, shorten, width_of, wrap
from p2pdomino.faces.terminal.drawing.chrome import CANCEL, MOVE, KeyHint, enter_key
from p2pdomino.faces.terminal.drawing.table import draw_heading
from p2pdomino.faces.terminal.pages import phones
from p2pdomino.i18n import Text, joined, phrase, sentences
from p2pdomino.node.room.presence import GONE
from p2pdomino.node.table_state import TableState
from p2pdomino.wire import commands

_START, _ADD, _CHANGE = -3, -2, -1
_SEATS_WIDTH = 42
_ACTIONS = {_START: phrase("Start the match"), _ADD: phrase("Add a bot"), _CHANGE: phrase("Change the game")}
_DOES = {
    _START: prompts.LABELS["start"],
    _ADD: phrase("add", context="key"),
    _CHANGE: phrase("change", context="key"),
}
_SWAP = enter_key(phrase("swap", context="key"))


class LobbyControls:
    """The host's cursor is on a seat, or on one of the actions above the seats."""

    def __init__(self, client: ClientRunner, change_game: Callable[[], None]) -> None:
        self._client, self._change_game = client, change_game
        self._row = _START
        self._lifted: int | None = None
        """A seat that waits for another to swap with."""

    @property
    def is_busy(self) -> bool:
        """The host's cursor is among the seats."""
        return self._row >= 0

    def _follow(self, scene: TableState) -> None:
        self._row = min(self._row, len(scene.players) - 1)
        if self._lifted is not None and self._lifted >= len(scene.players):
            self._lifted = None

    def draw(self, canvas: Canvas, visit: ViewModel, now: float) -> None:
        scene = visit.table
        self._follow(scene)
        draw_heading(canvas, scene)
        if visit.links:
            beside = phones.draw_code(canvas.part(0, 1, canvas.width, canvas.height - 1), visit.links)
            whole, canvas = canvas.width, canvas.part(0, 0, beside.width, canvas.height)
            top = 1 + phones.draw_invitation(beside, visit, with_code=beside.width < whole)
        else:
            top = 1 + self._draw_invitation(canvas, visit)
        top += canvas.height - top > 14
        sentence = visit.sentence if visit.refused or not scene.runs else self._for_host(visit)
        trust = sentences(promise(scene.sealed), phones_trust(scene, serving=bool(visit.links)))
        foot = [(line, "dim") for line in canvas.wrap(trust, canvas.width - 2, 5)]
        foot[:0] = [
            (line, "accent")
            for told in (visit.tally, visit.remark, onlookers(scene))
            for line in canvas.wrap(told, canvas.width - 2, 2)
        ]
        lines = canvas.wrap(sentence, canvas.width - 2, 4)
        foot += [(line, "warn" if visit.refused else "bold") for line in [*lines, ""][: max(2, len(lines))]]
        rows = canvas.height - top - len(foot)
        width = min(_SEATS_WIDTH + 10 * (canvas.width >= 120), canvas.width * 3 // 5)
        if visit.links and canvas.width < 70:
            width = canvas.width
        else:
            _draw_rules(canvas.part(width + 1, top, min(100, canvas.width - width - 2), rows), scene)
        self._draw_seats(canvas.part(1, top, width - 2, rows), scene, now)
        for y, (line, style) in enumerate(foot, top + rows):
            canvas.put(1, y, line, style)

    def _draw_invitation(self, canvas: Canvas, visit: ViewModel) -> int:
        commands = visit.invitations[: max(1, min(4, canvas.height - 17))]
        if not commands:
            felt = canvas.part(0, 1, canvas.width, 3 if canvas.height >= 18 else 1, "felt")
            watching = visit.table.seat is None
            role = phrase("You are watching {table}.") if watching else phrase("You are seated at {table}.")
            felt.centre(felt.height // 2, role.format(table=table_name(visit.table.table)), "bold")
            return felt.height
        felt = canvas.part(0, 1, canvas.width, len(commands) + 1, "felt")
        felt.spans(1, 0, [(phrase("Friends choose Find a table on their start screen, or type:"), "")])
        for y, command in enumerate(commands, 1):
            felt.spans(3, y, [(command, "accent" if y == 1 else "dim")])
        return felt.height

    def _draw_seats(self, canvas: Canvas, scene: TableState, now: float) -> None:
        seats = max(len(scene.players), min(scene.rules.players))
        rows = [*(_ACTIONS if scene.runs else []), *range(seats)]
        first = max(0, rows.index(self._row) + 1 - canvas.height) if scene.runs else 0
        gap = scene.runs and canvas.height > len(rows)
        for place, row in enumerate(rows[first : first + canvas.height]):
            here = scene.runs and row == self._row
            line = canvas.part(0, place + (gap and row >= 0), canvas.width, 1, "call" if here else "")
            line.put(0, 0, "►" if here else "=" if row == self._lifted else "")
            if row >= len(scene.players):
                free = joined((row + 1, phrase("free seat"), team_of(scene, row) or ""), "  ")
                line.spans(2, 0, [(free, "dim")])
                continue
            line.button(0, 0, line.width, 1, f"row {row}")
            if row < 0:
                line.spans(2, 0, [(_ACTIONS[row], "bold")])
                continue
            player = scene.players[row]
            about = canvas.say(about_seat(scene, row, now))
            if width_of(about) + 15 > line.width:
                about = canvas.say(absence(player, now)) or about
            name = shorten(player.name, max(8, line.width - width_of(about) - 7), 2)
            line.spans(2, 0, [(f"{row + 1}  ", ""), (name, "bold"), (f"  {about}", "" if here else "dim")])

    def _for_host(self, visit: ViewModel) -> Text:
        scene = visit.table
        short, partners = bool(seating_problem(scene)), bool(team_of(scene, 0))
        if self._lifted is not None:
            move = phrase("Move to the player that {name} should swap with, and press Enter.")
            free = phrase("A free seat needs a friend or a bot in it first.") if short else None
            return sentences(move.format(name=scene.players[self._lifted].name), free)
        if self._row == _ADD:
            return phrase("Enter adds a bot.")
        if self._row == _CHANGE:
            return phrase("Enter changes the game, its rules, the deal, the clock or the hints.")
        if self._row >= 0:
            swap = phrase("Enter lets {name} swap seats with another player.")
            teams = phrase("Seats 1 and 3 play against 2 and 4.") if partners else None
            return sentences(swap.format(name=scene.players[self._row].name), teams)
        if prompts.not_ready(scene):
            gone = any(player.presence is GONE for player in scene.players)
            return sentences(visit.sentence, phrase("Go to a seat and press x to free it.") if gone else None)
        if short:
            return sentences(visit.sentence, phrase("Wait for a friend, or press + to add a bot."))
        change = phrase("To change partners, go to a seat and press Enter.") if partners else None
        return sentences(visit.sentence, change)

    def keys(self, scene: TableState) -> list[KeyHint]:
        if not scene.runs:
            return []
        if self._lifted is not None:
            return [MOVE, _SWAP, CANCEL]
        if self._row < 0:
            does = _DOES[self._row]
            bot = KeyHint("+", phrase("add a bot", context="key"), "+")
            return [
                MOVE,
                enter_key(does),
                *[bot] * (len(scene.players) < max(scene.rules.players)),
            ]
        level = [KeyHint("←→", phrase("level", context="key"), "right")] * bool(scene.players[self._row].bot)
        remove = [KeyHint("x", phrase("remove", context="key"), "x")] * (self._row != scene.seat)
        return [MOVE, _SWAP, *level, *remove]

    def press(self, key: str, scene: TableState) -> None:
        act = self._client.act
        act(intents.Dismiss())
        if not scene.runs:
            return
        self._follow(scene)
        if key.startswith("row "):
            self._row = min(int(key[4:]), len(scene.players) - 1)
            key = "enter" if self._row < 0 or self._lifted is not None else ""
        row = self._row
        if key in ("up", "down"):
            # During a swap the cursor keeps to the players, or the next Enter could start the match.
            top = _START if self._lifted is None else 0
            self._row = (row - top + (1 if key == "down" else -1)) % (len(scene.players) - top) + top
        elif key == "escape":
            self._lifted, self._row = None, _START
        elif key == "+" or (key, row) == ("enter", _ADD):
            act(commands.AddBot())
        elif (key, row) == ("enter", _START):
            self._lifted = None
            act(commands.Start())
        elif (key, row) == ("enter", _CHANGE):
            self._row = _START
            self._change_game()
        elif row < 0:
            return
        elif key == "enter":
            if self._lifted not in (None, row):
                act(commands.Swap(self._lifted, row))
            self._lifted = row if self._lifted is None else None
        elif key in ("x", "X", "delete") and row != scene.seat:
            # The cursor leaves the seats, or a second press would remove whoever moves up.
            self._lifted, self._row = None, _ADD
            act(commands.Remove(row, scene.players[row].name))
        elif key in ("left", "right") and (level := scene.players[row].bot):
            at = OFFERED_LEVELS.index(level) if level in OFFERED_LEVELS else 0
            at += 1 if key == "right" else -1
            act(commands.SetBot(row, OFFERED_LEVELS[at % len(OFFERED_LEVELS)]))


def _draw_rules(canvas: Canvas, scene: TableState) -> None:
    """The house rules, the changed ones first; then as much of the rules as there is room for."""

    def wrapped(text: Text, style: str = "") -> list[tuple[str, str]]:
        return [(line, style) for line in wrap(canvas.say(text), canvas.width)]

    lines = wrapped(phrase("The rules of {game}", game=scene.rules.title_phrase), "bold")
    lines += [*wrapped(scene.rules.pitch_phrase), ("", "")]
    for text, changed in sorted(house_lines(scene), key=lambda line: not line[1]):
        lines += wrapped(phrase("{rule} (changed)", rule=text), "accent") if changed else wrapped(text)
    whole = [line for text in rules_in_force(scene)[:-2] for line in (("", ""), *wrapped(text))]
    if len(lines) + len(whole) <= canvas.height:
        lines += whole
    else:
        lines = [*lines[: canvas.height - 1], (canvas.say(phrase("? shows all the rules")), "dim")]
    for y, line in enumerate(lines):
        canvas.spans(0, y, [line])
