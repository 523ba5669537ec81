"""One person's language."""

from typing import Final

from p2pdomino.phrases import Phrase, Template, Text, Wording, in_english
from p2pdomino.words import pseudo
from p2pdomino.words.languages import PSEUDO


class Reader:
    """Words things for one person. Places are named, as in `gettext("{name} passed.", name=name)`."""

    __slots__ = ("_wording", "language")

    def __init__(self, language: str = "en") -> None:
        self.language: Final = language
        self._wording: Wording = in_english
        if language == PSEUDO:
            self._wording = pseudo.wording
        elif language != "en":
            from p2pdomino.words.catalogue import catalogue  # English does not pay for loading it

            self._wording = catalogue(language).wording

    def say(self, text: Text) -> str:
        return text if isinstance(text, str) else text.worded(self._wording)

    def gettext(self, text: str, /, **places: object) -> str:
        return Phrase(Template(text), places).worded(self._wording)

    def ngettext(self, one: str, many: str, count: int, /, **places: object) -> str:
        """`count` picks the form, and fills the place {count}."""
        return Phrase(Template(one, many), {"count": count, **places}).worded(self._wording)

    def pgettext(self, context: str, text: str, /, **places: object) -> str:
        return Phrase(Template(text, None, context), places).worded(self._wording)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Reader) and self.language == other.language

    def __hash__(self) -> int:
        return hash(self.language)

    def __repr__(self) -> str:
        return f"Reader({self.language!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return Reader, (self.language,)


ENGLISH: Final = Reader()
