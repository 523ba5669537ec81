import random
import sys

import pytest

from p2pdomino.bots import named
from p2pdomino.errors import BadInput
from p2pdomino.headless.bot_files import load
from p2pdomino.rules import Round, Rules

FIRST = "def first(view):\n    return view.legal_moves[0]\n"
VIEW = Round.arranged(Rules.named("block"), ["6-6 1-0", "6-1"]).view(0)


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())


def test_a_level_is_the_built_in_bot_with_that_seed():
    assert load("easy", 4) == named("easy", 4)


@pytest.mark.parametrize("file", ["mine.py", "my bots.py", "random.py", "bøt"])
def test_a_function_is_loaded_from_a_file(tmp_path, file):
    (tmp_path / file).write_text(FIRST)
    assert str(load(f"{file}:first")(VIEW)) == "6-6"
    assert sys.modules["random"] is random


def test_the_colon_of_a_drive_letter_belongs_to_the_path():
    with pytest.raises(BadInput, match=r"file C:\\bots\\mine\.py cannot be read"):
        load(r"C:\bots\mine.py:first")


def test_a_bot_file_may_import_its_neighbour_and_define_a_dataclass(tmp_path):
    (tmp_path / "neighbour_of_a_bot.py").write_text(FIRST)
    (tmp_path / "mine.py").write_text(
        "from __future__ import annotations\nfrom dataclasses import dataclass\n"
        "from neighbour_of_a_bot import first\n@dataclass\nclass Plan:\n    depth: int\n"
        "if __name__ == '__main__':\n    raise SystemExit\n"
    )
    assert str(load("mine.py:first")(VIEW)) == "6-6"


@pytest.mark.parametrize(
    ("spec", "source", "cause"),
    [
        ("hard", FIRST, "random, easy, steady, strong, or file.py:function"),
        ("mine.py", FIRST, "Name the function too"),
        ("yours.py:first", FIRST, "yours.py cannot be read: No such file"),
        (".:first", FIRST, "cannot be read"),
        ("mine.py:last", FIRST, "no function last. It has first."),
        ("mine.py:first", "first = 3", "no function first."),
        ("mine.py:first", "def first(): pass", "must take one argument"),
        ("mine.py:first", "async def first(view): pass", "not async"),
        ("mine.py:first", "\ndef first(view)\n", "on line 2: SyntaxError"),
        ("mine.py:first", "\n\nimport no_such_module", "on line 3: ModuleNotFoundError: No module named"),
        ("mine.py:first", "import json\njson.loads('')", "on line 2: JSONDecodeError"),
        ("mine.py:first", "raise SystemExit(3)", "on line 1: SystemExit"),
    ],
)
def test_a_bot_that_cannot_be_loaded_is_refused_with_the_cause(tmp_path, spec, source, cause):
    (tmp_path / "mine.py").write_text(source)
    with pytest.raises(BadInput) as refusal:
        load(spec)
    assert cause in str(refusal.value)
