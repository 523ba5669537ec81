"""Keeps the .po files in step with the source.

translations.py missing       print what is not translated, as a batch to fill in
translations.py add < BATCH   take translations from a batch
translations.py update        drop unused entries, and add empty ones for a .po editor
translations.py compile       make the .mo files, which the program reads
translations.py check         list every problem, as the tests do

A batch has a line `@ID` for each message, and then a line for each language, such as `nl: Jij bent.`
What follows the ID is ignored. Plural forms stand between ` || `, and `\\n` is a new line.
"""

import sys
from collections.abc import Iterable, Iterator
from hashlib import sha256
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.pofile import write_po

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from p2pdomino.i18n import Template
from p2pdomino.i18n.catalogue import fits
from p2pdomino.i18n.languages import LANGUAGES
from scripts import mo_files, phrase_calls

TRANSLATED = [code for code in LANGUAGES if code != "en"]


class UndatedCatalog(Catalog):
    """Has only the headers that never change, so that two people's edits merge."""

    @property
    def mime_headers(self) -> list[tuple[str, str]]:
        kept = "Language", "Plural-Forms", "Content-Type"
        return [(name, value) for name, value in super().mime_headers if name in kept]


class PoFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.catalog = mo_files.read(path) if path.exists() else Catalog(path.stem)
        self.entries = {Template(*_tuple(e.id), context=e.context): e for e in self.catalog if e.id}

    def forms(self, message: Template) -> tuple[str, ...]:
        """Empty if the translation is missing, incomplete or fuzzy."""
        entry = self.entries.get(message)
        return _tuple(entry.string) if entry and not entry.fuzzy and all(_tuple(entry.string)) else ()

    def accepts(self, message: Template, forms: tuple[str, ...]) -> bool:
        wanted = self.catalog.num_plurals if message.plural else 1
        return len(forms) == wanted and all(form and fits(message, form) for form in forms)

    def put(self, message: Template, forms: tuple[str, ...]) -> None:
        key, string = (message[:2], forms) if message.plural else (message.text, forms[0])
        comments = self.entries[message].user_comments if message in self.entries else ()
        self.entries[message] = Message(key, string, context=message.context, user_comments=comments)

    def write(self, messages: Iterable[Template]) -> None:
        """With an entry for each of these messages, and no other."""
        catalog = UndatedCatalog(self.path.stem, header_comment="# See docs/languages.md.", fuzzy=False)
        Catalog.mime_headers.fset(catalog, [("Plural-Forms", self.catalog.plural_forms)])
        for message in messages:
            if message not in self.entries:
                self.put(message, ("",))
            entry = self.entries[message]
            entry.flags &= {"fuzzy"}  # Babel's guesses at a format string differ between its versions
            catalog.delete(entry.id, entry.context)  # an older entry, from before its plural was reworded
            catalog[entry.id] = entry
        with self.path.open("wb") as file:
            write_po(file, catalog, width=0, no_location=True, sort_output=True)

    def problems(self, messages: list[Template]) -> Iterator[str]:
        for message in messages:
            if not (forms := self.forms(message)):
                yield f"{self.path.name}: {message.text!r} is missing or fuzzy"
            elif not self.accepts(message, forms):
                yield f"{self.path.name}: {message.text!r} has other places or forms than the English"
        for message in self.entries.keys() - messages:
            yield f"{self.path.name}: {message.text!r} is unused"


def _tuple(texts: str | Iterable[str]) -> tuple[str, ...]:
    return (texts,) if isinstance(texts, str) else tuple(texts)


def _batch_id(message: Template) -> str:
    return "@" + sha256(repr(tuple(message)).encode()).hexdigest()[:8]


def missing(files: dict[str, PoFile], messages: list[Template]) -> Iterator[str]:
    for message in messages:
        have = {language: forms for language, file in files.items() if (forms := file.forms(message))}
        if len(have) < len(files):
            context = f"[{message.context}] " if message.context else ""
            lines = [f"{_batch_id(message)} {context}{' || '.join(filter(None, message[:2]))}"]
            lines += [f"{language}: {' || '.join(forms)}" for language, forms in have.items()]
            yield from (line.replace("\n", "\\n") for line in lines)


def add(files: dict[str, PoFile], messages: list[Template], batch: Iterable[str]) -> Iterator[str]:
    """Takes each line that fits, and yields what is wrong with the others."""
    by_id, message = {_batch_id(message): message for message in messages}, None
    for line in filter(None, map(str.strip, batch)):
        head, _, text = line.partition(" ")
        file, forms = files.get(head.rstrip(":")), tuple(text.strip().replace("\\n", "\n").split(" || "))
        if head.startswith("@"):
            if (message := by_id.get(head)) is None:
                yield f"No such message: {line}"
        elif file is None:
            yield f"No such language: {line}"
        elif message and not file.accepts(message, forms):
            yield f"Other places or forms than in {message.text!r}: {line}"
        elif message:
            file.put(message, forms)


def main(action: str = "", *others: str) -> int | str:
    if others or action not in ("missing", "add", "update", "compile", "check"):
        return __doc__
    if action == "compile":
        mo_files.compile_stale()
        return 0
    files = {language: PoFile(mo_files.FOLDER / f"{language}.po") for language in TRANSLATED}
    source = phrase_calls.Source(mo_files.FOLDER.parents[1])
    problems = []
    if action == "missing":
        sys.stdout.writelines(f"{line}\n" for line in missing(files, source.messages))
    elif action == "check":
        problems = source.problems + [
            line for file in files.values() for line in file.problems(source.messages)
        ]
    else:
        if action == "add":
            problems = list(add(files, source.messages, sys.stdin))
        for file in files.values():
            # Only `update` drops a translation: a reworded message may still need its old one to start from.
            file.write(source.messages if action == "update" else list(file.entries))
        mo_files.compile_stale()
    return "\n".join(problems) or 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
