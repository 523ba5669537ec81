"""What the people at a table are called."""

import pytest

from p2pdomino.client.narration.table import side_of
from p2pdomino.rules import Rules
from tests.faces.terminal.states import lobby


@pytest.mark.parametrize(
    ("game", "sides"),
    [
        ("fives-and-threes", [None, None, None]),
        ("fives-and-threes", ["team 1", "team 2", "partner", "team 2"]),
        ("partnership", ["team 1", "team 2", "partner"]),
    ],
)
def test_only_somebody_who_will_share_your_score_is_called_your_partner(game, sides):
    state = lobby(Rules.named(game), len(sides))
    assert [(side := side_of(state, seat)) and str(side) for seat in range(len(sides))] == sides
