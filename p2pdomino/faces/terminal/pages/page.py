"""What the window asks of a page, and the simplest two."""

from p2pdomino.faces.terminal.drawing.canvas import Canvas
from p2pdomino.faces.terminal.drawing.chrome import BACK, LEAVE, draw_entry, draw_keys, draw_title, enter_key
from p2pdomino.faces.terminal.entry import LineEntry
from p2pdomino.i18n import Text, phrase


class Page:
    done = False
    """The player has answered, and the page can go."""

    @property
    def ticking(self) -> bool:
        """Something on the page counts seconds."""
        return False

    def asks_first(self) -> bool:
        """On Ctrl-C: whether the page has put a question, so that the player stays for now."""
        return False

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def press(self, key: str) -> None:
        """`key` is one character, a key's name, or what a button on the canvas stands for."""


class MessagePage(Page):
    """A sentence in the middle of the window. With a `title`, it stays until Enter."""

    def __init__(self, text: Text, title: Text = "") -> None:
        self._text, self._title = text, title

    def draw(self, canvas: Canvas) -> None:
        draw_title(canvas, "p2pdomino")
        lines = canvas.wrap(self._text, min(70, canvas.width - 4), canvas.height - 6)
        top = (canvas.height - len(lines)) // 2
        canvas.centre(top - 2, self._title, "warn")
        for row, line in enumerate(lines):
            canvas.centre(top + row, line)
        draw_keys(
            canvas,
            [enter_key(phrase("close", context="key")), LEAVE] if self._title else [LEAVE],
        )

    def press(self, key: str) -> None:
        self.done = self.done or key in ("enter", "escape")


class QuestionPage(Page):
    """`answer` stays None if the player goes back. A secret is never taken empty."""

    def __init__(self, reason: Text, entry: LineEntry) -> None:
        self.answer: str | None = None
        self._reason, self._entry = reason, entry

    def draw(self, canvas: Canvas) -> None:
        draw_title(canvas, "p2pdomino")
        margin = max(2, (canvas.width - 60) // 2)
        y = canvas.part(0, 0, canvas.width, canvas.height - 3).paragraph(
            margin, canvas.height // 2 - 3, self._reason
        )
        draw_entry(canvas, margin, y + 1, self._entry)
        draw_keys(canvas, [enter_key(phrase("done", context="key")), BACK, LEAVE])

    def press(self, key: str) -> None:
        if key == "enter" and (self._entry.text or not self._entry.secret):
            self.answer, self.done = self._entry.text, True
        elif key == "escape":
            self.done = True
        else:
            self._entry.press(key)
