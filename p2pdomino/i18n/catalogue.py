"""A language's translations, read straight from its .po files.

With no compiled form there is no build step, so a checkout, an editable install and a wheel cannot differ.
A test holds this reading to Babel's.
"""

import re
from collections.abc import Iterator
from functools import cache
from gettext import c2py
from pathlib import Path
from typing import Final

from p2pdomino.i18n import Template, in_english

FOLDER: Final = Path(__file__).with_name("locale")

_FIELD = re.compile(r'^(msg[a-z_]+)\S* ((?:".*"\n)+)', re.MULTILINE)
_ESCAPE = re.compile(r"\\(.)")
_ESCAPED = {"n": "\n", "t": "\t"}


class Catalogue:
    def __init__(self, language: str) -> None:
        self.forms: dict[Template, list[str]] = {}
        for path in sorted((FOLDER / language).glob("*.po")):
            self.forms.update(_entries(path.read_text(encoding="utf-8")))
        header = self.forms.pop(Template(""), [""])[0]
        rule = re.search(r"plural=([^;\n]+)", header)
        self._form_for = c2py(rule[1] if rule else "n != 1")

    def wording(self, source: Template, count: object) -> str:
        forms = self.forms.get(source)
        if forms is None:
            return in_english(source, count)
        return forms[self._form_for(count) if source.plural and isinstance(count, int) else 0]


catalogue: Final = cache(Catalogue)


def _entries(text: str) -> Iterator[tuple[Template, list[str]]]:
    for entry in text.split("\n\n"):
        fields = [(name, _unquoted(lines)) for name, lines in _FIELD.findall(entry + "\n")]
        forms = [value for name, value in fields if name == "msgstr"]
        if forms and all(forms):
            source = dict(fields)
            yield Template(source["msgid"], source.get("msgid_plural"), source.get("msgctxt")), forms


def _unquoted(lines: str) -> str:
    text = lines[1:-2].replace('"\n"', "")
    return _ESCAPE.sub(lambda found: _ESCAPED.get(found[1], found[1]), text) if "\\" in text else text
