"""A line being typed: prompt_toolkit's buffer, with the keys of a shell."""

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document

from p2pdomino.i18n import Phrase, sentences

_NO_PROMPT = sentences()


class LineEntry:
    def __init__(
        self, prompt: Phrase = _NO_PROMPT, text: str = "", *, longest: int = 200, secret: bool = False
    ) -> None:
        self.prompt, self.secret = prompt, secret
        self._longest = longest
        self._buffer = Buffer(document=Document(text), multiline=False)
        self._cut = ""

    @property
    def text(self) -> str:
        return self._buffer.text

    @property
    def cursor(self) -> int:
        return self._buffer.cursor_position

    def press(self, key: str) -> None:
        """Edit the line. A key is one character or a name; names that mean nothing here are ignored."""
        line, document = self._buffer, self._buffer.document
        before, after = self.cursor, len(self.text) - self.cursor
        match key:
            case "left" | "c-b":
                line.cursor_left()
            case "right" | "c-f":
                line.cursor_right()
            case "home" | "c-a":
                line.cursor_left(before)
            case "end" | "c-e":
                line.cursor_right(after)
            case "m-b" | "m-left" | "c-left":
                line.cursor_left(self._word_before())
            case "m-f" | "m-right" | "c-right":
                line.cursor_right(document.find_next_word_ending(True) or after)
            case "backspace":
                line.delete_before_cursor()
            case "delete" | "c-d":
                line.delete()
            case "c-t":
                line.swap_characters_before_cursor()
            case "m-backspace" | "c-w":
                self._cut = line.delete_before_cursor(self._word_before(to_space=key == "c-w"))
            case "m-d" | "c-delete":
                self._cut = line.delete(document.find_next_word_ending(True) or after)
            case "c-u":
                self._cut = line.delete_before_cursor(before)
            case "c-k":
                self._cut = line.delete(after)
            case _ if key == "c-y" or len(key) == 1:
                line.insert_text((self._cut if key == "c-y" else key)[: self._longest - len(self.text)])

    def _word_before(self, *, to_space: bool = False) -> int:
        return -(self._buffer.document.find_start_of_previous_word(WORD=to_space) or -self.cursor)
