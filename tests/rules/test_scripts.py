import re
from collections import Counter
from pathlib import Path

import pytest

from p2pdomino import rules
from p2pdomino.rules import GAMES, Rules
from scripts import lockstep, write_rules_page
from scripts.bench import engine


def test_partnership_keeps_in_step_with_the_dominoes_package():
    endings = Counter(lockstep.compare_round(seed) for seed in range(400))
    assert set(endings) == {"went out", "blocked", "tied"}


def test_the_lockstep_notices_a_rule_that_differs():
    with pytest.raises(lockstep.Difference, match="scores"):
        for seed in range(10):
            lockstep.compare_round(seed, Rules.named("partnership", count="opponents"))


def test_the_rules_page_is_current():
    page = write_rules_page.PAGE.read_text(encoding="utf-8")
    assert page == write_rules_page.page(), "run scripts/write_rules_page.py"
    assert "| `hand_size` | auto | a number from 4 to 7 or auto |" in page


def test_the_rules_page_lists_the_code_of_every_award():
    sources = "".join(path.read_text(encoding="utf-8") for path in Path(rules.__file__).parent.rglob("*.py"))
    listed = write_rules_page.page().split("## Awards")[1].split("## The games")[0]
    assert set(re.findall(r'Reason\("(\w+)"', sources)) == set(re.findall(r"`(\w+)`", listed))


def test_the_engine_benchmark_reports_every_game(capsys):
    engine.main(["--rounds", "5", "--repeats", "1"])
    report = capsys.readouterr().out
    assert all(game in report for game in GAMES)
