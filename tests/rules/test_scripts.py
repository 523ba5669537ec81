from collections import Counter

import pytest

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


def test_the_engine_benchmark_reports_every_game(capsys):
    engine.main(["--rounds", "5", "--repeats", "1"])
    report = capsys.readouterr().out
    assert all(game in report for game in GAMES)
