"""Keep the .po files in step with the source. An AREA is a .po file's name; with none, every area.

translations.py missing [AREA...]   print what is not translated, as a batch to fill in
translations.py show [AREA...]      print everything, in the same form
translations.py add < BATCH         take translations from a batch
translations.py update [AREA...]    drop unused entries, and add empty ones for a .po editor
translations.py check               list every problem, as the tests do

A batch has a line `@ID` for each message, and then a line for each language, such as `nl: Jij bent.`
What follows the ID is ignored. Plural forms stand between ` || `, and `\\n` is a new line.
"""

import ast
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from hashlib import sha256
from pathlib import Path

from babel.messages.plurals import get_plural
from babel.messages.pofile import escape, read_po

from p2pdomino.i18n import PLACE, Template
from p2pdomino.i18n.catalogue import FOLDER
from p2pdomino.i18n.languages import LANGUAGES

PACKAGE = FOLDER.parents[1]
TRANSLATED = [code for code in LANGUAGES if code != "en"]
# The leading arguments of each call that names a message.
CALLS = {
    "phrase": ("text",),
    "template": ("text",),
    "plural": ("text", "plural"),
    "gettext": ("text",),
    "ngettext": ("text", "plural"),
    "pgettext": ("context", "text"),
}
Entries = dict[Template, tuple[str, ...]]


def places(*texts: str | None) -> set[str]:
    return {place for text in texts for place in PLACE.findall(text or "")}


def plural_rule(language: str):
    """Babel gives these a third form for millions, and makes 0 singular in Portuguese. Players do neither."""
    return get_plural("en" if language in ("es", "pt_BR") else language)


def ident(message: Template) -> str:
    return sha256(repr(tuple(message)).encode()).hexdigest()[:6]


def area_of(path: Path) -> str:
    """`phrases.moves` for phrases/moves.py, `perspective` for words/voice.py, and elsewhere the package."""
    top, *rest = path.relative_to(PACKAGE).with_suffix("").parts
    if top not in ("phrases", "words") or rest[0] == "__init__":
        return top
    return rest[0] if top == "words" else f"{top}.{rest[0]}"


@cache
def trees() -> dict[Path, ast.Module]:
    return {path: ast.parse(path.read_bytes()) for path in sorted(PACKAGE.rglob("*.py"))}


@cache
def calls() -> list[tuple[Path, ast.Call]]:
    every = ((path, node) for path, tree in trees().items() for node in ast.walk(tree))
    return [(path, node) for path, node in every if isinstance(node, ast.Call)]


def called(call: ast.Call) -> str:
    return getattr(call.func, "id", None) or getattr(call.func, "attr", "")


def named_by(call: ast.Call) -> Template | None:
    names = CALLS.get(called(call), ())
    fields = dict(zip(names, call.args, strict=False))
    if "gettext" not in called(call):
        fields |= {keyword.arg: keyword.value for keyword in call.keywords if keyword.arg == "context"}
    if not names or not fields or not all(isinstance(value, ast.Constant) for value in fields.values()):
        return None
    return Template(**{name: value.value for name, value in fields.items()})


@cache
def messages() -> dict[str, dict[Template, None]]:
    """By area, in the order of the source."""
    found = defaultdict(dict)
    for path, call in sorted(calls(), key=lambda pair: (pair[0], pair[1].lineno)):
        if message := named_by(call):
            found[area_of(path)][message] = None
    return dict(found)


def read(language: str, area: str) -> Entries:
    """Without what is empty or fuzzy."""
    path = FOLDER / language / f"{area}.po"
    if not path.exists():
        return {}
    with path.open("rb") as file:
        entries = [entry for entry in read_po(file, abort_invalid=True) if entry.id and not entry.fuzzy]
    found = {}
    for entry in entries:
        texts, forms = (entry.id, entry.string) if entry.pluralizable else ((entry.id, None), (entry.string,))
        if all(forms):
            found[Template(*texts, entry.context)] = tuple(forms)
    return found


def write(language: str, area: str, entries: Entries) -> None:
    """Sorted, unwrapped and without dates or line numbers, so that two people's changes merge."""
    path, wanted = FOLDER / language / f"{area}.po", messages().get(area)
    if not wanted:
        path.unlink(missing_ok=True)
        return
    rule = plural_rule(language)
    header = (f"Language: {language}", "Content-Type: text/plain; charset=UTF-8")
    lines = ['msgid ""', 'msgstr ""', *(escape(f"{line}\n") for line in (*header, f"Plural-Forms: {rule}"))]
    for message in sorted(wanted, key=lambda message: [part or "" for part in message]):
        lines += ["", f"msgctxt {escape(message.context)}"] if message.context else [""]
        lines.append(f"msgid {escape(message.text)}")
        if message.plural:
            forms = entries.get(message, [""] * rule.num_plurals)
            lines.append(f"msgid_plural {escape(message.plural)}")
            lines += [f"msgstr[{number}] {escape(form)}" for number, form in enumerate(forms)]
        else:
            lines.append(f"msgstr {escape(entries.get(message, [''])[0])}")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")


@cache
def catalogues(language: str) -> dict[str, Entries]:
    areas = {*messages(), *(path.stem for path in (FOLDER / language).glob("*.po"))}
    return {area: read(language, area) for area in sorted(areas)}


def merged(language: str) -> Entries:
    return {message: forms for entries in catalogues(language).values() for message, forms in entries.items()}


def misfit(language: str, message: Template, forms: tuple[str, ...]) -> bool:
    """A plural form may spell its count out; every other place must be there."""
    wanted, optional = places(message.text, message.plural), {"count"} if message.plural else set()
    if len(forms) != (plural_rule(language).num_plurals if message.plural else 1):
        return True
    return any(places(form) | optional != wanted | optional for form in forms)


def catalogue_problems(language: str) -> Iterator[str]:
    everywhere = merged(language)
    for area, entries in catalogues(language).items():
        wanted = messages().get(area, {})
        for message in wanted | entries:
            where = f"{language}/{area}.po: {message.text!r}"
            if message not in entries:
                yield f"{where} is missing or fuzzy"
            elif message not in wanted:
                yield f"{where} is unused"
            elif misfit(language, message, entries[message]):
                yield f"{where} has other places or forms than the English"
            elif entries[message] != everywhere[message]:
                yield f"{where} is worded differently in another area; give one of them a context"


def source_problems() -> Iterator[str]:
    """Calls whose arguments are not their message's places, and codes that nothing uses."""
    codes = defaultdict(set)
    for tree in trees().values():
        for node in tree.body:
            if isinstance(getattr(node, "value", None), ast.Call) and (message := named_by(node.value)):
                codes[(node.targets[0] if isinstance(node, ast.Assign) else node.target).id].add(message)
    for path, call in calls():
        where, name = f"{path.relative_to(PACKAGE.parent)}:{call.lineno}", called(call)
        given, message = {keyword.arg for keyword in call.keywords}, named_by(call)
        if filled := _filled(call.func, codes):
            if None not in given and not all(
                any(_arguments(each) <= given for each in same) for same in filled
            ):
                yield f"{where}: the arguments do not fill the places"
        elif message is None:
            if name in CALLS and "gettext" in name:
                yield f"{where}: {name} needs literal text"
        elif "gettext" in name:
            if None not in given and given | {"count"} != _arguments(message) | {"count"}:
                yield f"{where}: the arguments are not the places of {message.text!r}"
        elif (name == "phrase") == bool(_arguments(message)):
            yield f"{where}: a text with places is a template, and one without is a phrase"
    nodes = (node for tree in trees().values() for node in ast.walk(tree))
    loads = (node for node in nodes if isinstance(getattr(node, "ctx", None), ast.Load))
    used = {getattr(node, "id", None) or getattr(node, "attr", None) for node in loads}
    yield from (f"{name} is never used" for name in codes.keys() - used)


def _filled(target: ast.expr, codes: dict[str, set[Template]]) -> list[set[Template]]:
    """Each template that a call may fill in, as those of its name in any module."""
    if isinstance(target, ast.IfExp):
        return _filled(target.body, codes) + _filled(target.orelse, codes)
    if isinstance(target, ast.Call):
        return [{message}] if (message := named_by(target)) else []
    name = getattr(target, "id", None) or getattr(target, "attr", "")
    return [codes[name]] if name in codes else []


def _arguments(message: Template) -> set[str]:
    return places(message.text, message.plural) | ({"count"} if message.plural else set())


def show(areas: Iterable[str], only_missing: bool) -> None:
    def one_line(forms: Iterable[str | None]) -> str:
        return " || ".join(filter(None, forms)).replace("\n", "\\n")

    known = {language: merged(language) for language in TRANSLATED}
    for message in {message: None for area in areas for message in messages().get(area, ())}:
        have = [language for language in TRANSLATED if message in known[language]]
        if not only_missing or have != TRANSLATED:
            context = f"[{message.context}] " if message.context else ""
            print(f"@{ident(message)} {context}{one_line(message[:2])}")
            for language in have:
                print(f"{language}: {one_line(known[language][message])}")


def add(batch: Iterable[str]) -> Iterator[str]:
    by_ident = {f"@{ident(message)}": message for area in messages().values() for message in area}
    new: dict[str, Entries] = {language: {} for language in TRANSLATED}
    message = None
    for line in filter(None, map(str.strip, batch)):
        head, _, text = line.partition(" ")
        language, forms = head.rstrip(":"), tuple(text.strip().replace("\\n", "\n").split(" || "))
        if head.startswith("@"):
            if (message := by_ident.get(head)) is None:
                yield f"No such message: {line}"
        elif language not in new:
            yield f"No such language: {line}"
        elif message and misfit(language, message, forms):
            yield f"Other places or forms than in {message.text!r}: {line}"
        elif message:
            new[language][message] = forms
    for language, entries in new.items():
        known = merged(language) | entries
        for area, wanted in messages().items():
            if wanted.keys() & entries.keys():
                write(language, area, known)


def main(action: str = "", *areas: str) -> int:
    problems = []
    if action in ("missing", "show"):
        show(areas or messages(), only_missing=action == "missing")
    elif action == "add":
        problems = list(add(sys.stdin))
    elif action == "update":
        for language in TRANSLATED:
            known = merged(language)
            for area in areas or catalogues(language):
                write(language, area, known)
    elif action == "check":
        problems = [*source_problems(), *(line for code in TRANSLATED for line in catalogue_problems(code))]
    else:
        problems = [__doc__]
    print(*problems, sep="\n", end="\n" if problems else "", file=sys.stderr)
    return bool(problems)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
