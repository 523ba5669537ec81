"""A person's own choices, which several screens offer."""

from typing import NamedTuple

from p2pdomino.i18n import phrase
from p2pdomino.i18n.languages import LANGUAGES
from p2pdomino.screens.blocks import Choice
from p2pdomino.screens.stack import Apply


class SetLanguage(NamedTuple):
    code: str


def language_choice(language: str) -> Choice:
    note = phrase("Everybody at a table reads their own.")
    return Choice(
        phrase("Language"), LANGUAGES, lambda code: Apply(SetLanguage(code)), value=language, note=note
    )
