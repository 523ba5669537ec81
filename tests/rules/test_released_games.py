"""Each line of games.jsonl was made by the first release: every game, under every house value it offered."""

import json
from pathlib import Path

import pytest

from p2pdomino.rules import Rules
from tests.rules.digests import digest

STORED = Path(__file__).parents[1] / "stored" / "format-1" / "games.jsonl"
ROWS = [json.loads(line) for line in STORED.read_text(encoding="utf-8").splitlines()]
pytestmark = pytest.mark.parametrize("game", dict.fromkeys(row["game"] for row in ROWS))


def test_a_released_game_deals_plays_and_scores_as_it_did(game):
    rows = [row for row in ROWS if row["game"] == game]
    assert [row["house"] for row in rows if digest(game, row["house"]) != row["digest"]] == []


def test_the_terms_in_a_released_record_name_the_same_rules_today(game):
    for row in ROWS:
        if row["game"] == game:
            rules = Rules.named(game, **row["house"])
            assert Rules.named(game, **row["terms"]) == rules
            assert row["terms"].items() <= rules.house.items()
