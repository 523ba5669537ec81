"""What every page has: a title bar, a row of keys, and sometimes a line being typed or some talk."""

from collections.abc import Sequence
from typing import NamedTuple

from p2pdomino.ui.drawing.canvas import Canvas, Span, shorten, width_of, wrap
from p2pdomino.ui.entry import Entry

SMALLEST = (60, 18)


class Key(NamedTuple):
    label: str
    does: str
    key: str = ""
    """What a click on it presses."""


LEAVE = Key("Ctrl-C", "leave", "c-c")
CHAT = Key("/", "chat", "/")
HELP = Key("?", "help", "?")
BACK = Key("Esc", "back", "escape")


def too_small(canvas: Canvas) -> bool:
    """Say so, if no page can be drawn in a window of this size."""
    if canvas.width >= SMALLEST[0] and canvas.height >= SMALLEST[1]:
        return False
    draw_too_small(canvas)
    return True


def draw_too_small(canvas: Canvas) -> None:
    lines = wrap("Window too small. Make it 80x24 or larger.", canvas.width, canvas.height)
    for row, line in enumerate(lines):
        canvas.centre((canvas.height - len(lines)) // 2 + row, line, "bold")


def draw_title(canvas: Canvas, title: str, aside: str = "") -> None:
    bar = canvas.part(0, 0, canvas.width, 1, "bar")
    aside = shorten(aside, bar.width - 17)
    bar.put(1, 0, shorten(title, bar.width - width_of(aside) - 4), "bold")
    bar.put(bar.width - width_of(aside) - 1, 0, aside)


def draw_keys(canvas: Canvas, keys: Sequence[Key]) -> None:
    """The last row. When room is short, keys are dropped from before the last two."""
    bar = canvas.part(0, canvas.height - 1, canvas.width, 1, "bar")
    shown = list(keys)

    def needed(gap: int) -> int:
        return sum(len(key.label) + len(key.does) + 1 + gap for key in shown) - gap + 1

    while len(shown) > 2 and needed(2) > bar.width:
        del shown[-3]
    gap = 3 if needed(3) <= bar.width else 2
    x = 1
    for key in shown:
        end = bar.spans(x, 0, [(key.label, "accent"), (" " + key.does, "")])
        if key.key:
            bar.button(x, 0, end - x, 1, key.key)
        x = end + gap


def draw_entry(canvas: Canvas, x: int, y: int, entry: Entry) -> None:
    """A line being typed, scrolled so that the cursor stays in view."""
    x = canvas.spans(x, y, [(str(entry.prompt), "accent")])
    text = "*" * len(entry.text) if entry.secret else entry.text
    before, room = text[: entry.cursor], max(0, canvas.width - x - 2)
    while width_of(before) > room:
        before = before[1:]
    x = canvas.put(x, y, before)
    canvas.cursor(x, y)
    canvas.spans(x, y, [(text[entry.cursor :], "")])


def draw_typing(canvas: Canvas, entry: Entry, enter_does: str) -> None:
    """A line being typed, in place of the row of keys, so that nothing else has to move."""
    bar = canvas.part(0, canvas.height - 1, canvas.width, 1, "bar")
    keys = [(" Enter ", "accent"), (enter_does, ""), ("  Esc ", "accent"), ("cancel ", "")]
    room = bar.width - sum(len(text) for text, _ in keys)
    bar.spans(room, 0, keys)
    draw_entry(bar.part(0, 0, room, 1), 1, 0, entry)


def talk_rows(talk: Sequence[tuple[str, str]], width: int) -> list[list[Span]]:
    """Chat as (name, text) and news as ("", text), wrapped. Only news starts with a dot at the margin."""
    rows: list[list[Span]] = []
    for name, text in talk:
        lead = (f"{name}: ", "accent") if name else ("· ", "dim")
        indent = width_of(lead[0])
        for index, line in enumerate(wrap(text, width - indent)):
            rows.append([(" " * indent, "") if index else lead, (line, "" if name else "dim")])
    return rows


def draw_talk(canvas: Canvas, talk: Sequence[tuple[str, str]]) -> None:
    """The newest lines. A line too long for the room shows its start, so that its speaker is named."""
    if not talk or not canvas.height:
        return
    rows = talk_rows(talk[-1:], canvas.width - 3)
    if len(rows) > canvas.height:
        rows = rows[: canvas.height]
        rows[-1].append(("…", "dim"))
    else:
        rows = talk_rows(talk[-canvas.height :], canvas.width - 3)[-canvas.height :]
    for y, row in enumerate(rows):
        canvas.spans(1, y, row)
