"""What the people at a table are called."""

import pytest

from p2pdomino.client.narration.perspective import Perspective
from p2pdomino.client.narration.table import boneyard, partners, side_of, stranded
from p2pdomino.i18n.languages import LANGUAGES, OWN_SEAT
from p2pdomino.i18n.translator import Translator
from p2pdomino.rules import Round, Rules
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


@pytest.mark.parametrize(
    ("players", "seat", "told"),
    [
        (4, 1, "You and Bartholomew Jansen play against Ann and Tom."),
        (4, None, "Ann and Tom play against Maria and Bartholomew Jansen."),
        (3, 0, "None"),
    ],
)
def test_partners_are_named_once_all_are_seated(players, seat, told):
    state = lobby(Rules.named("partnership"), players, seat)
    assert str(partners(state, Perspective.of(state))) == told


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_word_for_you_is_among_the_names_that_a_guest_cannot_have(language):
    state = lobby(Rules.named("block"), 2)
    assert Translator(language).say(Perspective.of(state).one(0)) in OWN_SEAT


@pytest.mark.parametrize(
    ("hosting", "sealed", "warns"), [(True, False, False), (True, True, True), (False, False, True)]
)
def test_whoever_could_carry_on_is_told_if_the_round_is_at_stake(hosting, sealed, warns):
    state = lobby(Rules.named("block"), 2, stage="playing", hosting=hosting, sealed=sealed)
    assert ("dealt again" in str(stranded(state))) == warns


@pytest.mark.parametrize(
    ("game", "told"), [("dominican", "None"), ("cuban", "15 unused"), ("classic", "boneyard 8")]
)
def test_a_game_without_a_boneyard_names_none(game, told):
    assert str(boneyard(Round.deal(Rules.named(game), 4, seed=1).view(0))) == told
