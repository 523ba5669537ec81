"""Moves are read as players of each language say them."""

import pytest

from p2pdomino.client.narration.perspective import Perspective
from p2pdomino.client.narration.typed_moves import notation
from p2pdomino.i18n.translator import Translator
from tests.rules.setups import scripted


@pytest.mark.parametrize(
    ("language", "typed", "move"),
    [
        ("en", "five and three", "5-3"),
        ("en", "7-wild", "7-*"),
        ("es", "cinco y tres", "5-3"),
        ("es", "paso", "pass"),
        ("nl", "pak", "draw"),
        ("nl", "koop", "draw"),
        ("nl", "draw", "draw"),
        ("nb", "trekk", "draw"),
        ("pt_BR", "quina e terno", "5-3"),
        ("pt_BR", "cinco-três", "5-3"),
    ],
)
def test_a_move_can_be_said_in_several_ways(language, typed, move):
    view = scripted("block", "6-6", "0-0", "6-1").view(1)
    assert notation(typed, Translator(language), view, Perspective(("Ann", "Bob"), 1)) == move
