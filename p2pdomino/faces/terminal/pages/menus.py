"""Menus on the full screen, one opening from another."""

from collections.abc import Callable

from p2pdomino.errors import BadInput
from p2pdomino.faces.terminal.drawing.canvas import Canvas, width_of, wrap
from p2pdomino.faces.terminal.drawing.chrome import (
    BACK,
    CANCEL,
    MOVE,
    KeyHint,
    draw_entry,
    draw_keys,
    draw_title,
    enter_key,
)
from p2pdomino.faces.terminal.drawing.tiles import draw_tile, sizes
from p2pdomino.faces.terminal.entry import LineEntry
from p2pdomino.faces.terminal.pages.page import Page
from p2pdomino.i18n import Text, phrase
from p2pdomino.screens.menu import Item, Menu

_COLUMN = 76
_NOTE_ROWS = 3
_BANNER = ((1, 2), (2, 3), (3, 3), (3, 5), (5, 6), (6, 4), (4, 4), (4, 0), (0, 1))


class Menus(Page):
    """Done when `answered` says so, or when Esc closes the first menu. With `banner`, Esc cannot."""

    quit_key = KeyHint("Ctrl-C", phrase("quit", context="key"), "c-c")

    def __init__(self, first: Menu, answered: Callable[[], bool], *, banner: bool = False) -> None:
        self._open = [first]
        self._rows = [0]
        self._answered = answered
        self._banner = banner
        self._entry: LineEntry | None = None
        self._items: list[Item] = []
        self.remark: tuple[Text, str] = ("", "")
        """A sentence and its style, shown until the next key."""

    def rewind(self) -> None:
        self._open, self._rows = self._open[:1], [0]

    def _current(self) -> list[Item]:
        # The rows hold still while one of them is being typed in.
        if not self._entry:
            self._items = self._open[-1].items()
        return self._items

    def draw(self, canvas: Canvas) -> None:
        menu, items = self._open[-1], self._current()
        row = self._rows[-1] = min(self._rows[-1], len(items) - 1)
        front = self._banner and len(self._open) == 1
        draw_title(canvas, "p2pdomino", "" if front else menu.title)
        top = 1 + (_draw_banner(canvas, len(items)) if front else 0)
        width = min(_COLUMN, canvas.width - 2)
        rows = 2 + len(items) + 2 * sum(bool(item.heading) for item in items) + _NOTE_ROWS
        remark = canvas.wrap(menu.remark(), width - 4, 6)
        top += max(0, (canvas.height - top - rows - len(remark)) // 3)
        column = canvas.part((canvas.width - width) // 2, top, width, canvas.height - top - 1)
        for y, line in enumerate(remark):
            column.put(2, y, line)
        if menu.dial:
            _draw_dial(column.part(0, len(remark), width, 1), menu.dial())
        top = len(remark) + bool(menu.dial) + bool(remark)
        text, style = self.remark if self.remark[0] else (items[row].note, "")
        notes = min(column.height // 2, max(_NOTE_ROWS, len(wrap(canvas.say(text), width - 4))))
        end = top + self._draw_items(column.part(0, top, width, column.height - top - notes - 1), items)
        column.paragraph(2, end + 1, text, style)
        draw_keys(canvas, self._keys(items[row], front))

    def _draw_items(self, canvas: Canvas, items: list[Item]) -> int:
        lines: list[int | str] = []
        for index, item in enumerate(items):
            lines += [""] * bool(index) + [canvas.say(item.heading), index] if item.heading else [index]
        if len(lines) > canvas.height:
            lines = [line for line in lines if line != ""]
        first = max(0, min(lines.index(self._rows[-1]) - canvas.height // 2, len(lines) - canvas.height))
        shown = lines[first : first + canvas.height]
        labels = min(canvas.width // 2, max(width_of(canvas.say(item.label)) for item in items) + 3)
        for y, line in enumerate(shown):
            if isinstance(line, str):
                canvas.put(2, y, line, "dim")
            else:
                self._draw_item(canvas.part(0, y, canvas.width - 2, 1), items[line], line, labels)
        if first:
            canvas.put(canvas.width - 1, 0, "▲", "dim")
        if first + len(shown) < len(lines):
            canvas.put(canvas.width - 1, len(shown) - 1, "▼", "dim")
        return len(shown)

    def _draw_item(self, canvas: Canvas, item: Item, index: int, labels: int) -> None:
        here = index == self._rows[-1]
        canvas.button(0, 0, canvas.width, 1, f"item {index}")
        if here and not self._entry:
            canvas = canvas.part(0, 0, canvas.width, 1, "call")
        label = canvas.fit(item.label, labels - 1) if item.value or item.write else item.label
        canvas.spans(0, 0, [("► " if here else "  ", ""), (label, "")])
        value, changed = canvas.say(item.shown), canvas.say(phrase("changed")) * item.changed
        if here and self._entry:
            draw_entry(canvas, labels + 2, 0, self._entry)
        elif here and item.options:
            end = canvas.spans(labels, 0, [(f"◄ {value} ►", "")])
            canvas.button(labels, 0, 2, 1, "left")
            canvas.spans(end, 0, [(f"  {changed}", "")])
        else:
            style = "" if here else "accent" if item.write else "dim"
            canvas.spans(
                labels + 2, 0, [(value, style), (changed and f"    {changed}", "" if here else "dim")]
            )

    def _keys(self, item: Item, front: bool) -> list[KeyHint]:
        quit_ = self.quit_key
        if self._entry:
            return [enter_key(phrase("done", context="key")), CANCEL, quit_]
        if item.options:
            does = KeyHint("←→", phrase("change", context="key"), "right")
        elif item.choose:
            does = enter_key(phrase("choose", context="key"))
        else:
            does = enter_key(phrase("type", context="key"))
        number = [KeyHint("0-9", phrase("type a number", context="key"))] * item.numeric
        turn = [KeyHint("←→", dial().label, "right")] if (dial := self._open[-1].dial) else []
        return [MOVE, does, *turn, *number, *([] if front else [BACK]), quit_]

    def press(self, key: str) -> None:
        self.remark = ("", "")
        items = self._current()
        if key.startswith("item "):
            self._entry, self._rows[-1], key = None, int(key[5:]), "enter"
        item = items[min(self._rows[-1], len(items) - 1)]
        try:
            if self._entry:
                self._type(key, item, self._entry)
            else:
                self._move(key, item, len(items))
        except BadInput as error:
            self.remark = (error.phrase, "warn")
        self.done = self.done or self._answered()

    def _type(self, key: str, item: Item, entry: LineEntry) -> None:
        if key == "enter" and item.write:
            self.remark = (item.write(entry.text.strip()) or "", "good")
        if key in ("enter", "escape"):
            self._entry = None
        entry.press(key)

    def _move(self, key: str, item: Item, count: int) -> None:
        if key in ("up", "down", "tab", "s-tab"):
            self._rows[-1] = (self._rows[-1] + (1 if key in ("down", "tab") else -1)) % count
        elif key in ("escape", "backspace") and len(self._open) > 1:
            del self._open[-1], self._rows[-1]
        elif key == "escape":
            self.done = not self._banner
        elif key in ("left", "right") and (dial := self._open[-1].dial) and (write := dial().write):
            _step(dial(), write, -1 if key == "left" else 1)
        elif item.choose:
            if key == "enter" and (opened := item.choose()):
                self._open.append(opened)
                self._rows.append(0)
        elif item.write and item.options and not (item.numeric and key.isdigit()):
            if key in ("left", "right", "enter", " "):
                _step(item, item.write, -1 if key == "left" else 1)
        elif item.write and (key == "enter" or len(key) == 1):
            self._entry = LineEntry(secret=item.secret)
            self._entry.press(key)


def _draw_dial(canvas: Canvas, dial: Item) -> None:
    left = canvas.spans(2, 0, [(dial.label, ""), (" ", "")])
    right = canvas.spans(left, 0, [(f"◄ {canvas.say(dial.shown)} ►", "accent")])
    canvas.spans(right + 2, 0, [(dial.note, "dim")])
    canvas.button(left, 0, 2, 1, "left")
    canvas.button(right - 2, 0, 2, 1, "right")


def _step(item: Item, write: Callable[[str], object], way: int) -> None:
    """Take the next option that the other choices allow."""
    options = list(item.options)
    at = options.index(str(item.value)) if item.value in options else -1
    refusals = []
    for distance in range(1, len(options) + (at < 0)):
        try:
            write(options[(at + way * distance) % len(options)])
        except BadInput as refusal:
            refusals.append(refusal)
        else:
            return
    if refusals:
        raise refusals[0]


def _draw_banner(canvas: Canvas, items: int) -> int:
    felt = canvas.part(
        0, 1, canvas.width, max(5, min(17, canvas.height * 2 // 5, canvas.height - items - 8)), "felt"
    )
    for size, count in ((size, count) for size in sizes(6) for count in (9, 7, 5, 4)):
        boxes = [size.box(standing=near == far) for near, far in _BANNER[:count]]
        x = (felt.width - sum(width for width, _ in boxes)) // 2
        if x >= 0 and size.box(standing=True)[1] <= felt.height:
            for (near, far), (width, height) in zip(_BANNER, boxes, strict=False):
                y = (felt.height - 1) // 2 - height // 2
                draw_tile(felt, x, y, (str(near), str(far)), size, standing=near == far)
                x += width
            break
    return felt.height
