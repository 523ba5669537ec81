"""The plain mode, with no terminal."""

from collections import deque

from p2pdomino.ui.plain.game import PlainGame
from p2pdomino.ui.terminal import Terminal
from p2pdomino.words import Reader


class Listener:
    """Stands where the console would, with a keyboard."""

    terminal, ended = Terminal(plain=True), False

    def __init__(self, table, language="en"):
        self.reader, self.lines, self.heard, self.now = Reader(language), deque(), [], 0
        self.game = PlainGame(self, table, clock=lambda: self.now)

    def say(self, *lines):
        self.heard += [self.reader.say(line) for line in lines if line]

    def take(self):
        return self.lines.popleft()

    def ring(self):
        pass

    stir = ring

    def hears(self, *happened):
        for event in happened:
            self.game.stay.hear(event)
        return self

    def types(self, *lines):
        """What is said in answer."""
        before = len(self.heard)
        self.lines += lines
        self.game.answer()
        return self.heard[before:]
