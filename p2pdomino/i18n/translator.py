"""One person's language."""

from typing import Final

from p2pdomino.i18n import Text, Wording, in_english, pseudo
from p2pdomino.i18n.languages import PSEUDO


class Translator:
    """Puts phrases into one language. Each person at a table has their own."""

    __slots__ = ("_wording", "language")

    def __init__(self, language: str = "en") -> None:
        self.language: Final = language
        self._wording: Wording = in_english
        if language == PSEUDO:
            self._wording = pseudo.wording
        elif language != "en":
            from p2pdomino.i18n.catalogue import catalogue

            self._wording = catalogue(language).wording

    def say(self, text: Text) -> str:
        return text if isinstance(text, str) else text.worded(self._wording)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Translator) and self.language == other.language

    def __hash__(self) -> int:
        return hash(self.language)

    def __repr__(self) -> str:
        return f"Translator({self.language!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return Translator, (self.language,)


ENGLISH: Final = Translator()
