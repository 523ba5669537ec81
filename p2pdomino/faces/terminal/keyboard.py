"""From what prompt_toolkit read in one go to whole keys and clicks.

Its parser hands over a sequence that it does not know as Esc and then letters, which would close a line and
pick tiles.

Invariants:
- "escape" comes only from an Esc with nothing after it. With a key after it, that key is "m-" and its name.
- A sequence that means nothing here gives nothing.
- A paste gives characters alone, so a pasted line break never acts as Enter.
"""

import re
import unicodedata
from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

_NAMES = {
    "c-m": "enter",
    "c-j": "enter",
    "c-i": "tab",
    "c-h": "backspace",
    "<scroll-up>": "up",
    "<scroll-down>": "down",
}
_KEYPAD = {"M": "enter", **dict(zip("pqrstuvwxyjklmnoX", "0123456789*+,-./=", strict=True))}
_LONGEST_PASTE = 1000
_MOUSE = re.compile(r"\x1b\[(<?)(\d{1,5});(\d{1,5});(\d{1,5})M", re.ASCII)
_WINDOWS_MOUSE = {"MOUSE_DOWN": 0, "SCROLL_UP": 64, "SCROLL_DOWN": 65}
_WHEEL = {64: "up", 65: "down"}
_MODIFIERS = 4 | 8 | 16


class Click(NamedTuple):
    x: int
    y: int


def whole_keys(presses: Iterable[KeyPress]) -> Iterator[str | Click]:
    """A key is one character, or a name such as "enter", "c-w" or "m-backspace"."""
    queue = deque(presses)
    while queue:
        press = queue.popleft()
        if press.key == Keys.BracketedPaste:
            yield from filter(_is_text, re.sub(r"\s+", " ", press.data[:_LONGEST_PASTE].strip("\r\n")))
        elif press.key in (Keys.Vt100MouseEvent, Keys.WindowsMouseEvent):
            yield from _mouse(press)
        elif key := _after_escape(queue) if press.key == Keys.Escape and queue else _name(press):
            yield key


def _name(press: KeyPress) -> str:
    if not isinstance(press.key, Keys):
        return press.key if _is_text(press.key) else ""
    name = _NAMES.get(press.key.value, press.key.value)
    return "" if name.startswith("<") else name


def _is_text(character: str) -> bool:
    return unicodedata.category(character) not in ("Cc", "Cs")


def _after_escape(queue: deque[KeyPress]) -> str:
    """Takes the rest of the sequence from the queue, by the grammar of ECMA-48."""
    if queue[0].key in (Keys.Escape, Keys.ControlC, Keys.BracketedPaste):
        return ""
    first = queue.popleft()
    if first.key == "O" and queue:
        return _KEYPAD.get(queue.popleft().key, "")
    if first.key == "[":
        while queue and len(queue[0].key) == 1 and not "@" <= queue.popleft().key <= "~":
            pass
        return ""
    if first.key in ("]", "P", "_", "^"):
        while queue and queue[0].key not in (Keys.Escape, Keys.ControlG):
            queue.popleft()
        return ""
    return (name := _name(first)) and f"m-{name}"


def _mouse(press: KeyPress) -> Iterator[str | Click]:
    """A press of the left button, or the wheel, whichever keys are held."""
    if press.key == Keys.WindowsMouseEvent:
        which, event, column, row = press.data.split(";")
        if event not in _WINDOWS_MOUSE or (event == "MOUSE_DOWN" and which != "LEFT"):
            return
        button, x, y = _WINDOWS_MOUSE[event], int(column) + 1, int(row) + 1
    elif found := _MOUSE.fullmatch(press.data):
        button, x, y = int(found[2]) - (0 if found[1] else 32), int(found[3]), int(found[4])
    elif len(press.data) == 6 and press.data[2] == "M":
        # Bytes that are not UTF-8 arrive as surrogates.
        button, x, y = (ord(character) % 0xDC00 - 32 for character in press.data[3:])
    else:
        return
    button &= ~_MODIFIERS
    if button == 0:
        yield Click(x - 1, y - 1)
    elif button in _WHEEL:
        yield _WHEEL[button]
