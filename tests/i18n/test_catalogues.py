import os
import re
import subprocess
import sys
from textwrap import dedent

import pytest

from p2pdomino.i18n import Template, phrase, received
from p2pdomino.i18n.catalogue import Catalogue, catalogue
from p2pdomino.i18n.translator import Translator
from scripts import mo_files, translations
from scripts.phrase_calls import Source
from scripts.translations import PoFile

LEFT = Template("{name} left.")
TILES = Template("{count} tile for {name}", "{count} tiles for {name}")
DRAW = Template("Draw", context="game")
DUTCH = {LEFT: ("{name} is weg.",), TILES: ("één voor {name}", "{count} voor {name}"), DRAW: ("Pakken",)}


def written(folder, entries):
    file = PoFile(folder / "nl.po")
    for message, forms in entries.items():
        file.put(message, forms)
    file.write(entries)
    return PoFile(file.path)


def compiled(folder):
    mo_files.compile_stale(folder)
    return Catalogue(folder / "nl.mo")


def source_of(folder, **modules):
    for name, text in modules.items():
        (folder / f"{name}.py").write_text(dedent(text))
    return Source(folder)


def test_the_source_and_its_catalogues_agree():
    assert translations.main("check") == 0


@pytest.mark.parametrize("language", translations.TRANSLATED)
def test_a_shipped_catalogue_is_compiled_whole_and_is_tidy(language, tmp_path):
    file = PoFile(mo_files.FOLDER / f"{language}.po")
    for message in file.entries:
        counts = (1, 2) if message.plural else (None,)
        forms = tuple("|".join(catalogue(language).wordings(message, count)) for count in counts)
        assert forms == file.forms(message)
        # On a page the main button is "The button", with a capital, so it may only begin a sentence.
        assert not any(re.search(r"[^.!?:] \{button\}", form) for form in file.forms(message))
    shipped, file.path = file.path, tmp_path / file.path.name
    file.write(list(file.entries))
    assert file.path.read_text("utf-8") == shipped.read_text("utf-8"), "run scripts/translations.py update"


def test_a_catalogue_is_sorted_and_undated_and_keeps_a_translators_comment(tmp_path):
    path = written(tmp_path, DUTCH).path
    path.write_text(path.read_text("utf-8").replace("msgctxt", "# A verb.\n#: a.py:1\nmsgctxt"), "utf-8")
    PoFile(path).write(DUTCH)
    assert list(PoFile(path).entries) == [DRAW, TILES, LEFT]
    assert "# A verb.\nmsgctxt" in path.read_text("utf-8")
    assert not re.search("Date|a.py", path.read_text("utf-8"))


@pytest.mark.parametrize(
    ("forms", "fits"),
    [
        (("één voor {name}", "{count} voor {name}"), True),
        (("{count} voor {naam}", "{count} voor {name}"), False),
        (("{count}", "{count} voor {name}"), False),
        (("{count} voor {name}",), False),
    ],
)
def test_a_translation_needs_every_place_and_form(forms, fits, tmp_path):
    assert (list(written(tmp_path, {TILES: forms}).problems([TILES])) == []) == fits


def test_missing_fuzzy_and_unused_messages_are_found(tmp_path):
    path = written(tmp_path, {DRAW: DUTCH[DRAW], LEFT: DUTCH[LEFT]}).path
    path.write_text(path.read_text("utf-8").replace("msgctxt", "#, fuzzy\nmsgctxt"), "utf-8")
    assert list(PoFile(path).problems([DRAW, TILES])) == [
        "nl.po: 'Draw' is missing or fuzzy",
        "nl.po: '{count} tile for {name}' is missing or fuzzy",
        "nl.po: '{name} left.' is unused",
    ]
    assert compiled(tmp_path).wording(DRAW, None) == "Draw"


def test_a_batch_is_printed_and_taken_back(tmp_path):
    files = {"nl": written(tmp_path, {LEFT: DUTCH[LEFT]})}
    tiles, draw = translations.missing(files, list(DUTCH))
    assert draw.endswith(" [game] Draw")
    batch = [tiles, "nl: één voor {name} || {count} voor {name}", draw, "nl: {wat}", "xx: Pakken", "@0"]
    refused = [line.partition(":")[0] for line in translations.add(files, list(DUTCH), batch)]
    assert refused == ["Other places or forms than in 'Draw'", "No such language", "No such message"]
    assert files["nl"].forms(TILES) == DUTCH[TILES]
    assert list(translations.missing(files, list(DUTCH))) == [draw]


def test_a_translation_replaces_that_of_an_older_plural(tmp_path):
    older = TILES._replace(plural="{count} stones for {name}")
    file = written(tmp_path, {older: ("{name}", "{name}"), TILES: DUTCH[TILES]})
    assert file.forms(TILES) == DUTCH[TILES]


@pytest.mark.parametrize("wrong", ["{naam} is weg.", "{name is weg.", "{name} en {0}", "Weg.", ""])
def test_a_translation_with_the_wrong_places_gives_english(wrong, tmp_path):
    written(tmp_path, {LEFT: (wrong,), TILES: (wrong, wrong)})
    wording = compiled(tmp_path).wording
    assert phrase("{name} left.", name="Ann").worded(wording) == "Ann left."
    assert phrase(*TILES[:2], count=2, name="Ann").worded(wording) == "2 tiles for Ann"


def test_the_first_synonym_is_shown_and_each_needs_the_places(tmp_path):
    written(tmp_path, {DRAW: ("Kopen|Pakken",), LEFT: ("{name} is weg.|Weg.",)})
    dutch = compiled(tmp_path)
    assert (dutch.wording(DRAW, None), dutch.wordings(DRAW, None)) == ("Kopen", ("Kopen", "Pakken"))
    assert dutch.wording(LEFT, None) == "{name} left."


@pytest.mark.parametrize("kept", [0, 3, 40])
def test_a_compiled_catalogue_that_is_cut_short_gives_english(kept, tmp_path):
    written(tmp_path, DUTCH)
    compiled(tmp_path)
    path = tmp_path / "nl.mo"
    path.write_bytes(path.read_bytes()[:kept])
    assert Catalogue(path).wording(LEFT, None) == "{name} left."


def test_a_language_that_was_never_compiled_gives_english(tmp_path):
    assert Catalogue(tmp_path / "nl.mo").wording(TILES, 2) == TILES.plural


def test_an_empty_refusal_is_not_the_catalogues_header():
    assert Translator("nl").say(received("", None)) == ""


def test_a_changed_catalogue_is_compiled_again_even_if_it_is_older(tmp_path):
    path = written(tmp_path, DUTCH).path
    assert (compiled(tmp_path).wording(DRAW, None), mo_files.stale(tmp_path)) == ("Pakken", [])
    written(tmp_path, {DRAW: ("Trekken",)})
    os.utime(path, (1e9, 1e9))
    assert compiled(tmp_path).wording(DRAW, None) == "Trekken"


def test_a_broken_catalogue_is_named_in_one_line(tmp_path):
    (tmp_path / "nl.po").write_text("<<<<<<< HEAD\n")
    with pytest.raises(SystemExit, match=r"^[^\n]*nl\.po: [^\n]*$"):
        mo_files.compile_stale(tmp_path)


def test_english_loads_no_catalogue():
    program = """
        import sys
        from p2pdomino.i18n import phrase, translator
        translator.Translator("en").say(phrase("Draw"))
        sys.exit(bool({"gettext", "babel", "p2pdomino.i18n.catalogue"} & sys.modules.keys()))
    """
    subprocess.run([sys.executable, "-c", dedent(program)], check=True)


def test_texts_plurals_and_contexts_are_extracted(tmp_path):
    code = """
        phrase("{name} left.", name=phrase("Draw", context="game"))
        phrase("{count} tile for {name}", "{count} tiles for {name}", count=1, **others)
        phrase("One", "Many", context="size").format(count=1)
    """
    source = source_of(tmp_path, a=code)
    assert (set(source.messages), source.problems) == ({*DUTCH, Template("One", "Many", "size")}, [])


@pytest.mark.parametrize(
    ("code", "problem"),
    [
        ("phrase(text)", "literal"),
        ("phrase(f'{a}')", "literal"),
        ("phrase('A', context=c)", "literal"),
        ("phrase('{a}', b=1)", "not the places"),
        ("phrase('{a}', a=1, b=1)", "not the places"),
        ("phrase('{a}', b=1, **more)", "not the places"),
        ("phrase('{b}', '{b}s', b=1)", "not the places"),
        ("phrase('{a}').format(b=1)", "do not fill"),
        ("(phrase('{b}') if c else phrase('{a}')).format(b=1)", "do not fill"),
        ("translator.say(phrase('{a}'))", "do not fill"),
        ("b.SHARED.format(b=1)", "do not fill"),
        ("T = {1: phrase('{a}')}\nT[1].format(b=1)", "do not fill"),
        ("def f():\n if c: t = phrase('{a}')\n else: t = phrase('{b}')\n t.format(b=1)", "do not fill"),
        ("def f():\n t = phrase('{a}')\n t.format(a=1)\n t = phrase('{b}')\n t.format(b=1)", None),
        ("UNUSED = phrase('A')", "never used"),
        ("A, B = phrase('A'), phrase('B')\nprint(A)", "B is never used"),
        ("phrase('A', 'As'), phrase('A')", "two plurals"),
    ],
)
def test_a_wrong_call_is_found(code, problem, tmp_path):
    found = source_of(tmp_path, a=code, b="SHARED = phrase('{a}')", c="b.SHARED.format(a=1)").problems
    assert [problem in line for line in found] == ([True] if problem else [])
