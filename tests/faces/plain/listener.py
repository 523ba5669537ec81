"""The plain mode, with no terminal."""

from collections import deque

from p2pdomino.faces.plain.game import PlainGame
from p2pdomino.faces.tty import Terminal
from p2pdomino.i18n.translator import Translator
from p2pdomino.screens.start.home import Home


class Listener:
    """Stands where the console would, with a keyboard."""

    terminal, ended, rings = Terminal(plain=True), False, 0

    def __init__(self, table, language="en"):
        self.translator, self.lines, self.heard, self.now = Translator(language), deque(), [], 0
        self.game = PlainGame(self, table, Home(), clock=lambda: self.now)

    def say(self, *lines):
        self.heard += [self.translator.say(line) for line in lines if line]

    def take(self):
        return self.lines.popleft()

    def ring(self):
        self.rings += 1

    def wake(self):
        pass

    def hears(self, *happened):
        for event in happened:
            self.game.client.hear(event)
        return self

    def types(self, *lines):
        """What is said in answer."""
        before = len(self.heard)
        self.lines += lines
        self.game.answer()
        return self.heard[before:]
