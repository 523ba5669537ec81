"""One person's language."""

import re
from functools import partial
from typing import Final

from p2pdomino.i18n import Phrase, Template, Text, Wording, in_english, pseudo
from p2pdomino.i18n.languages import PSEUDO

# The blocks of the scripts that are written from right to left.
_RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)


class Translator:
    """Puts phrases into one language. Each person at a table has their own."""

    __slots__ = ("_wording", "isolates", "language")

    def __init__(self, language: str = "en", isolates: bool = False) -> None:
        """`isolates` is for a face that lays out both directions of writing, as a browser does. A Hebrew name
        would take the figures after it backwards, so it is put between Unicode's isolating marks.
        """
        self.language: Final = language
        self.isolates: Final = isolates
        self._wording: Wording = in_english
        if language == PSEUDO:
            self._wording = pseudo.wording
        elif language != "en":
            from p2pdomino.i18n.catalogue import catalogue

            self._wording = catalogue(language).wording

    def say(self, text: Text) -> str:
        if isinstance(text, str):
            return text
        said = text.worded(self._wording)
        if self.isolates and not said.isascii() and _RIGHT_TO_LEFT.search(said):
            return text.mapped(partial(_isolated, said)).worded(self._wording)
        return said

    def synonyms(self, word: Phrase) -> list[str]:
        """Every way to type it. The first is what `say` gives."""
        if self.language in ("en", PSEUDO):
            return [self.say(word)]
        from p2pdomino.i18n.catalogue import catalogue

        def choosing(synonym: str, source: Template, count: object) -> str:
            return synonym if source == word.template else self._wording(source, count)

        synonyms = catalogue(self.language).wordings(word.template, None)
        return [word.worded(partial(choosing, synonym)) for synonym in synonyms]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Translator) and self.__reduce__() == other.__reduce__()

    def __hash__(self) -> int:
        return hash(self.language)

    def __repr__(self) -> str:
        return f"Translator({self.language!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return Translator, (self.language, self.isolates)


def _isolated(whole: str, value: object) -> object:
    is_part = isinstance(value, str) and value != whole and _RIGHT_TO_LEFT.search(value)
    return f"\u2068{value}\u2069" if is_part else value


ENGLISH: Final = Translator()
