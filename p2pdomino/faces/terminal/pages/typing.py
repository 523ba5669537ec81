"""A line being typed at a table. It takes the place of the row of keys, so that nothing else has to move."""

from collections.abc import Callable

from p2pdomino.faces.terminal.drawing.canvas import Canvas, Input, width_of
from p2pdomino.faces.terminal.drawing.chrome import CANCEL, ENTER, draw_entry
from p2pdomino.faces.terminal.entry import LineEntry
from p2pdomino.faces.terminal.pages.page import Page
from p2pdomino.i18n import Phrase


class Typing(Page):
    is_modal = True

    def __init__(
        self,
        prompt: Phrase,
        enter_does: Phrase,
        send: Callable[[str], None],
        text: str = "",
        *,
        longest: int = 60,
        is_chat: bool = False,
    ) -> None:
        self._entry = LineEntry(prompt, text, longest=longest)
        self._enter_does, self._send, self._is_chat = enter_does, send, is_chat

    def draw(self, canvas: Canvas) -> None:
        canvas.buttons.clear()
        bar = canvas.part(0, canvas.height - 1, canvas.width, 1, "bar")
        keys = [(f" {ENTER} ", "accent"), (bar.say(self._enter_does), "")]
        keys += [(f"  {CANCEL.label} ", "accent"), (f"{bar.say(CANCEL.does)} ", "")]
        room = bar.width - sum(width_of(text) for text, _ in keys)
        bar.spans(room, 0, keys)
        draw_entry(bar.part(0, 0, room, 1), 1, 0, self._entry)

    def press(self, key: Input) -> None:
        # Backspace is often held down, and whoever then types on still means to chat.
        is_rubbed_out = key == "backspace" and not (self._entry.text or self._is_chat)
        self.done = key in ("enter", "escape") or is_rubbed_out
        if key == "enter":
            self._send(self._entry.text.strip())
        elif isinstance(key, str):
            self._entry.press(key)
