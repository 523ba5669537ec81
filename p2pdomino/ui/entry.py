"""A line being typed."""

from dataclasses import dataclass


@dataclass
class Entry:
    prompt: str
    text: str = ""
    longest: int = 200
    secret: bool = False

    def __post_init__(self) -> None:
        self.cursor = len(self.text)

    def press(self, key: str) -> None:
        """Edit the line. A key is one character or a name; names that mean nothing here are ignored."""
        before, after = self.text[: self.cursor], self.text[self.cursor :]
        match key:
            case "backspace":
                before = before[:-1]
            case "delete":
                after = after[1:]
            case "left":
                before, after = before[:-1], before[-1:] + after
            case "right":
                before, after = before + after[:1], after[1:]
            case "home" | "c-a":
                before, after = "", self.text
            case "end" | "c-e":
                before, after = self.text, ""
            case "c-u":
                before = ""
            case "c-w":
                before = before[: before.rstrip().rfind(" ") + 1]
            case _ if len(key) == 1 and len(self.text) < self.longest:
                before += key
        self.text, self.cursor = before + after, len(before)
