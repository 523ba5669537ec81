"""What every page has: a title bar, a row of keys, and sometimes a line being typed."""

from collections.abc import Sequence
from typing import NamedTuple

from p2pdomino.faces.terminal.drawing.canvas import Canvas, shorten, width_of
from p2pdomino.faces.terminal.entry import LineEntry
from p2pdomino.i18n import Text, phrase

SMALLEST = (60, 18)


class KeyHint(NamedTuple):
    label: Text
    does: Text
    key: str = ""
    """What a click on it presses."""


ENTER = "Enter"
SPACE = phrase("Space", context="key")
LEAVE = KeyHint("Ctrl-C", phrase("leave", context="key"), "c-c")
CHAT = KeyHint("/", phrase("chat", context="key"), "/")
HELP = KeyHint("?", phrase("help", context="key"), "?")
BACK = KeyHint("Esc", phrase("back", context="key"), "escape")
CANCEL = KeyHint("Esc", phrase("cancel", context="key"), "escape")
MOVE = KeyHint("↑↓", phrase("move", context="key"))
TABLE = KeyHint("Tab", phrase("table", context="key"), "tab")
SCORES = KeyHint("=", phrase("scores", context="key"), "=")
MENU = KeyHint("Esc", phrase("menu", context="key"), "escape")
PHONES = KeyHint("@", phrase("phones", context="key"), "@")
YOUR_TURN = phrase("YOUR TURN")


def enter_key(does: Text) -> KeyHint:
    return KeyHint(ENTER, does, "enter")


def too_small(canvas: Canvas) -> bool:
    """Say so, if no page can be drawn in a window of this size."""
    if canvas.width >= SMALLEST[0] and canvas.height >= SMALLEST[1]:
        return False
    draw_too_small(canvas)
    return True


def draw_too_small(canvas: Canvas) -> None:
    lines = canvas.wrap(phrase("Window too small. Make it 80x24 or larger."), canvas.width, canvas.height)
    for row, line in enumerate(lines):
        canvas.centre((canvas.height - len(lines)) // 2 + row, line, "bold")


def draw_title(canvas: Canvas, title: Text, aside: Text = "") -> None:
    bar = canvas.part(0, 0, canvas.width, 1, "bar")
    aside = bar.fit(aside, bar.width - 17)
    bar.put(1, 0, bar.fit(title, bar.width - width_of(aside) - 4), "bold")
    bar.put(bar.width - width_of(aside) - 1, 0, aside)


def draw_keys(canvas: Canvas, keys: Sequence[KeyHint], spare: Sequence[KeyHint] = ()) -> None:
    """The last row. When room is short, keys are dropped from before the last two, after the `spare` ones."""
    bar = canvas.part(0, canvas.height - 1, canvas.width, 1, "bar")
    shown = [(canvas.say(key.label), canvas.say(key.does), key.key) for key in (*keys, *spare)]

    def needed(gap: int) -> int:
        return sum(width_of(label + does) + 1 + gap for label, does, _ in shown) - gap + 1

    while len(shown) > 2 and needed(2) > bar.width:
        del shown[-1 if len(shown) > len(keys) else -3]
    gap = 3 if needed(3) <= bar.width else 2
    x = 1
    for label, does, key in shown:
        end = bar.spans(x, 0, [(label, "accent"), (" " + does, "")])
        if key:
            bar.button(x, 0, end - x, 1, key)
        x = end + gap


def draw_entry(canvas: Canvas, x: int, y: int, entry: LineEntry) -> None:
    """A line being typed, scrolled so that the cursor stays in view."""
    x = canvas.spans(x, y, [(f"{canvas.say(entry.prompt)} ".lstrip(), "accent")])
    text = "*" * len(entry.text) if entry.secret else entry.text
    before, room = text[: entry.cursor], max(0, canvas.width - x - 2)
    while width_of(before) > room:
        before = before[1:]
    x = canvas.put(x, y, before)
    canvas.cursor(x, y)
    canvas.put(x, y, shorten(text[entry.cursor :], canvas.width - x))
