"""A language's translations, from the .mo file that the build compiles out of its .po file."""

import struct
from contextlib import suppress
from functools import cache, lru_cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from typing import Final

from p2pdomino.i18n import PLACE, Template, in_english

FOLDER: Final = Path(__file__).with_name("locale")


class Catalogue:
    """Gives English for a message that is not translated, or whose translation has the wrong places.

    A translation may give synonyms, between bars. The first is shown, and any can be typed.
    """

    def __init__(self, path: Path) -> None:
        self._translations = NullTranslations()
        with suppress(OSError, ValueError, LookupError, struct.error), path.open("rb") as file:
            self._translations = GNUTranslations(file)

    def wording(self, source: Template, count: object) -> str:
        return self.wordings(source, count)[0]

    def wordings(self, source: Template, count: object) -> tuple[str, ...]:
        text = self._look_up(source, count)
        # Under the empty text, gettext keeps the file's header.
        return _synonyms(source, text) if source.text and fits(source, text) else (in_english(source, count),)

    def _look_up(self, source: Template, count: object) -> str:
        text, plural, context = source
        found = self._translations
        if plural is None:
            return found.pgettext(context, text) if context else found.gettext(text)
        n = count if isinstance(count, int) else 1
        return found.npgettext(context, text, plural, n) if context else found.ngettext(text, plural, n)


@cache
def catalogue(language: str) -> Catalogue:
    return Catalogue(FOLDER / f"{language}.mo")


def places(source: Template) -> set[str]:
    """The arguments that a phrase needs."""
    if source.plural is None:
        return set(PLACE.findall(source.text))
    return {"count", *PLACE.findall(source.text), *PLACE.findall(source.plural)}


@lru_cache(maxsize=4096)
def fits(source: Template, translation: str) -> bool:
    """Whether a translation has the places of its English. A plural form may spell its count out."""
    optional = {"count"} if source.plural else set()
    return all(
        each.strip() and set(PLACE.findall(each)) | optional == places(source)
        for each in _synonyms(source, translation)
    )


def _synonyms(source: Template, translation: str) -> tuple[str, ...]:
    return (translation,) if "|" in source.text else tuple(translation.split("|"))
