"""What can be opened over the game and scrolled: help, the score sheet, all the chat, the whole table."""

from collections.abc import Sequence
from typing import Literal

from p2pdomino.rules import Move, summary
from p2pdomino.table.scene import Scene
from p2pdomino.ui import narration
from p2pdomino.ui.drawing.board import whole_table
from p2pdomino.ui.drawing.canvas import Canvas, Span, wrap
from p2pdomino.ui.drawing.chrome import BACK, Key, draw_title, talk_rows
from p2pdomino.ui.drawing.sheet import score_sheet
from p2pdomino.ui.words import Names, rules_in_force

Kind = Literal["help", "scores", "talk", "table"]
OPENERS: dict[str, Kind] = {"?": "help", "f1": "help", "=": "scores", "pageup": "talk", "tab": "table"}

_TITLES = {"help": "Help", "scores": "Score sheet", "talk": "Chat and news", "table": "The whole table"}
_KEYS = (
    ("Enter", "do what the sentence says", "Tab", "the whole table"),
    ("←→ a-z", "pick a tile, or click it", "=", "the score sheet"),
    ("↑↓", "pick another place for it", "/", "chat; PgUp shows it all"),
    ("Space", "pick draw or pass", "!", "a hint"),
    ("5-3", "type a move: 5-3 left", "Ctrl-C", "leave the table"),
)
_STEPS = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10, " ": 10}
_WIDEST = 110


class Overlay:
    def __init__(self, kind: Kind) -> None:
        self.kind = kind
        # The chat opens at its end.
        self._scroll = 10**6 if kind == "talk" else 0
        self._beyond = 0

    def press(self, key: str) -> bool:
        """Whether the overlay stays open."""
        if key in _STEPS:
            self._scroll += _STEPS[key]
            return True
        if OPENERS.get(key, self.kind) != self.kind:
            self.kind, self._scroll = OPENERS[key], 0
            return True
        return key not in OPENERS and key not in ("escape", "enter", "q", "backspace")

    def keys(self) -> list[Key]:
        return [Key("↑↓", "scroll", "pagedown")] * bool(self._beyond) + [BACK]

    def draw(self, canvas: Canvas, scene: Scene, talk: Sequence[tuple[str, str]], move: Move | None) -> None:
        draw_title(canvas, _TITLES[self.kind], "YOUR TURN" if move else "")
        if self.kind == "table" and scene.view:
            felt = canvas.part(0, 1, canvas.width, canvas.height - 1, "felt")
            plan = whole_table(scene.view, Names.of(scene), felt.width, felt.height)
            self._limit(felt, plan.height)
            plan.draw(felt, move.end if move else None, self._scroll)
            return
        width = min(_WIDEST, canvas.width - 4)
        rows = self._rows(scene, talk, width)
        page = canvas.part((canvas.width - width) // 2, 1, width, canvas.height - 1)
        self._limit(canvas.part(0, 1, canvas.width, page.height), len(rows))
        for y, row in enumerate(rows[self._scroll : self._scroll + page.height]):
            page.spans(0, y, row)

    def _limit(self, canvas: Canvas, rows: int) -> None:
        """Keep the scroll within `rows`, and point to what is out of view."""
        self._beyond = max(0, rows - canvas.height)
        self._scroll = max(0, min(self._scroll, self._beyond))
        canvas.put(canvas.width - 1, 0, "▲" * (self._scroll > 0), "accent")
        canvas.put(canvas.width - 1, canvas.height - 1, "▼" * (self._scroll < self._beyond), "accent")

    def _rows(self, scene: Scene, talk: Sequence[tuple[str, str]], width: int) -> list[list[Span]]:
        if self.kind == "help":
            return _help(str(summary(scene.rules)), rules_in_force(scene), width)
        if self.kind == "talk":
            return talk_rows(talk, width)
        best = "lowest" if scene.rules.lowest_wins else "highest"
        notes = (f"{summary(scene.rules)}. The {best} total wins.", narration.voids(scene.voids))
        return [
            [],
            *score_sheet(scene, width),
            [],
            *([(line, "")] for note in notes for line in wrap(note, width)),
        ]


def _help(title: str, rules: list[str], width: int) -> list[list[Span]]:
    rows: list[list[Span]] = [[("Keys", "bold")]]
    for cells in _KEYS:
        pairs = [[(f"{key:<8}", "accent"), (f"{does:<29}", "")] for key, does in (cells[:2], cells[2:])]
        rows += [pairs[0] + pairs[1]] if width >= 74 else pairs
    rows += [[], [(title, "bold")]]
    for paragraph in rules:
        rows += [
            [("  " if index else "· ", "dim"), (line, "")]
            for index, line in enumerate(wrap(paragraph, width - 2))
        ]
    return rows
