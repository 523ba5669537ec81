"""What can be opened over the game and scrolled: help, the score sheet, all the chat, the whole table."""

from collections.abc import Sequence
from typing import Literal

from p2pdomino.client.narration import evening, memory, results
from p2pdomino.client.narration.perspective import Perspective
from p2pdomino.client.narration.reports import NOT_DEALT
from p2pdomino.client.narration.review import PLAY_ON
from p2pdomino.client.narration.table import rules_in_force
from p2pdomino.client.view_model import ViewModel
from p2pdomino.faces.terminal.drawing.board import Board, best_plan
from p2pdomino.faces.terminal.drawing.canvas import Canvas, Span, padded, width_of, wrap
from p2pdomino.faces.terminal.drawing.chrome import BACK, ENTER, YOUR_TURN, KeyHint, draw_title, talk_rows
from p2pdomino.faces.terminal.drawing.sheet import score_sheet
from p2pdomino.faces.terminal.pages.phones import PHONES
from p2pdomino.faces.terminal.pages.picking import SPACE
from p2pdomino.i18n import Text, joined, phrase, sentences
from p2pdomino.node.table_state import TableState
from p2pdomino.rules import Move, summary

Kind = Literal["help", "scores", "talk", "table", "memory"]
OPENERS: dict[str, Kind] = {
    "?": "help",
    "f1": "help",
    "=": "scores",
    "pageup": "talk",
    "tab": "table",
    "#": "memory",
}

_TITLES = {
    "help": phrase("Help"),
    "scores": phrase("Score sheet"),
    "talk": phrase("Chat and news"),
    "table": phrase("The whole table"),
    "memory": memory.TITLE,
}
Keys = Sequence[tuple[Text, Text]]
_MAIN = (ENTER, phrase("do what the sentence says"))
_LOOKING = (("Tab", phrase("the whole table")), ("=", phrase("the score sheet")))
_ANYWHERE = (
    ("/", phrase("chat; PgUp shows it all")),
    ("Esc", phrase("pause, seats and more")),
    ("Ctrl-C", phrase("leave the table")),
)
_MEMORY = ("#", phrase("the round so far"))
_PLAYING = (
    _MAIN,
    ("←→ a-z", phrase("pick a tile, or click it")),
    ("↑↓", phrase("pick another place for it")),
    (SPACE, phrase("pick draw or pass")),
    ("5-3", phrase("type a move: 5-3 left")),
    ("< >", phrase("arrange your hand")),
)
_SEATING = (
    _MAIN,
    ("↑↓", phrase("pick a row")),
    ("+", phrase("add a bot", context="key")),
    ("←→", phrase("change a bot's level")),
    ("x", phrase("empty a seat")),
)
REPLAY_KEYS: Keys = (
    ("←→", phrase("a move back or forward")),
    ("↑↓", phrase("a round back or forward")),
    ("p", PLAY_ON),
    ("Home/End", phrase("first, last", context="key")),
    *_LOOKING,
    _MEMORY,
    ("q", phrase("quit", context="key")),
)
_STEPS = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10, " ": 10}
_WIDEST = 110


def keys_at(scene: ViewModel) -> Keys:
    """Those that work on the page that is shown."""
    return (*_keys_of_page(scene), *[PHONES[:2]] * bool(scene.links))


def _keys_of_page(scene: ViewModel) -> Keys:
    live = scene.live
    if scene.page == "lobby":
        return (*_SEATING * live.runs, *_ANYWHERE)
    if scene.page != "playing" or live.seat is None:
        return (*[_MAIN] * bool(scene.main), *_LOOKING, *[_MEMORY] * live.hints, *_ANYWHERE)
    return (*_PLAYING, *(("!", phrase("a hint")), _MEMORY) * live.hints, *_LOOKING, *_ANYWHERE)


class Overlay:
    def __init__(self, kind: Kind, keys: Keys, tally: Text | None = None) -> None:
        self.kind, self._keys, self._tally = kind, keys, tally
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

    def keys(self) -> list[KeyHint]:
        return [KeyHint("↑↓", phrase("scroll", context="key"), "pagedown")] * bool(self._beyond) + [BACK]

    def draw(
        self, canvas: Canvas, scene: TableState, talk: Sequence[tuple[str, Text]], move: Move | None
    ) -> None:
        draw_title(canvas, _TITLES[self.kind], YOUR_TURN if move else "")
        if self.kind == "table" and scene.view:
            felt = canvas.part(0, 1, canvas.width, canvas.height - 1, "felt")
            board = Board(scene.view, Perspective.of(scene), canvas.translator, felt.width, felt.height)
            plan = best_plan(board)
            self._limit(felt, plan.height)
            board.draw(felt, plan, move.end if move else None, self._scroll)
            return
        width = min(_WIDEST, canvas.width - 4)
        rows = self._rows(canvas, scene, talk, width)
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

    def _rows(
        self, canvas: Canvas, scene: TableState, talk: Sequence[tuple[str, Text]], width: int
    ) -> list[list[Span]]:
        if self.kind == "help":
            return _help(canvas, scene, self._keys, width)
        if self.kind == "memory":
            return _memory(canvas, scene, width)
        if self.kind == "talk":
            return talk_rows(canvas, talk, width)
        lowest = scene.rules.lowest_wins
        best = phrase("The lowest total wins.") if lowest else phrase("The highest total wins.")
        notes = (
            sentences(joined((summary(scene.rules), "."), ""), best),
            results.sitters(scene),
            results.voids(scene.voids),
            self._tally,
        )
        lines = [line for note in notes if note for line in wrap(canvas.say(note), width)]
        return [[], *score_sheet(canvas, scene, width), [], *([(line, "")] for line in lines)]


def _memory(canvas: Canvas, scene: TableState, width: int) -> list[list[Span]]:
    if not (scene.hints and scene.view):
        return [[], [(canvas.say(NOT_DEALT if scene.hints else evening.NO_HINTS), "")]]
    rows: list[list[Span]] = []
    for heading, lines in memory.remembered(scene.view, Perspective.of(scene)):
        rows += [[], [(canvas.say(heading), "bold")]]
        rows += [[("  " + row, "")] for line in lines for row in wrap(canvas.say(line), width - 2)]
    return rows


def _help(canvas: Canvas, scene: TableState, keys: Keys, width: int) -> list[list[Span]]:
    half = -(-len(keys) // 2)
    left, right = _key_column(canvas, keys[:half]), _key_column(canvas, keys[half:])
    paired = [[*first, ("   ", ""), *second] for first, second in zip(left, [*right, []], strict=False)]
    fits = sum(width_of(text) for text, _ in paired[0]) <= width
    rows: list[list[Span]] = [[(canvas.say(phrase("Keys")), "bold")]]
    rows += paired if fits else _key_column(canvas, keys)
    rows += [[], *([(line, "bold")] for line in wrap(canvas.say(summary(scene.rules)), width))]
    for paragraph in rules_in_force(scene):
        rows += [
            [("  " if index else "· ", "dim"), (line, "")]
            for index, line in enumerate(wrap(canvas.say(paragraph), width - 2))
        ]
    return rows


def _key_column(canvas: Canvas, keys: Sequence[tuple[Text, Text]]) -> list[list[Span]]:
    said = [(canvas.say(key), canvas.say(does)) for key, does in keys]
    first, second = (max(map(width_of, column)) for column in zip(*said, strict=True))
    return [[(padded(key, first + 2), "accent"), (padded(does, second), "")] for key, does in said]
