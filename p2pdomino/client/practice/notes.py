"""The words of the lessons' menu."""

from typing import Final

from p2pdomino.i18n import phrase

TITLE: Final = phrase("Learn to play")
BASICS: Final = phrase("The basics"), phrase("Five minutes of play, for somebody who is new to dominoes.")
NEW: Final = phrase("New to dominoes?")
TEACH_ME: Final = phrase("Yes, teach me")
