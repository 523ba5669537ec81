"""A game needs only its definition: no lesson, no weights and no word in any other package."""

from dataclasses import replace
from random import Random

import pytest
from pettingzoo.test import api_test

from p2pdomino import Round, Rules, arena, bots, coach
from p2pdomino.bots.coach import luck
from p2pdomino.client.practice.lessons import lesson
from p2pdomino.client.practice.session import Session
from p2pdomino.i18n import phrase
from p2pdomino.pettingzoo import env
from p2pdomino.rules.game import SetAndHands
from p2pdomino.rules.games import BY_NAME, GAMES, draw
from p2pdomino.rules.tiles import double_set

NEW = replace(
    draw.GAME,
    name="five-handed",
    pitch=phrase("Five players, and a set of its own."),
    deal=SetAndHands(double_set(7), {5: 5}),
)


@pytest.fixture(autouse=True)
def _listed(monkeypatch):
    monkeypatch.setitem(BY_NAME, NEW.name, NEW)
    monkeypatch.setattr("p2pdomino.bots.strong._WORK", 200)
    monkeypatch.setattr("p2pdomino.bots.master.search.WORK", 200)
    monkeypatch.setattr(luck, "_FOR_THE_DEAL", 8)
    monkeypatch.setattr(luck, "_FOR_A_DRAW", 4)


def test_every_game_is_listed_under_its_own_name():
    assert tuple(Rules.named(game).game for game in GAMES) == GAMES


def test_its_lesson_is_a_free_round_that_says_what_the_game_is():
    (exercise,) = lesson(NEW.name, "Ann")
    assert str(exercise.note).startswith("Five players") and len(set(exercise.names)) == 5
    session = Session([exercise])
    told = session.begin()
    while not session.over:
        if view := session.bot_view:
            told = session.play(session.bot_move(view))
        else:
            told = session.play(told[-1].state.view.legal_moves[0], session.turn_id)
    assert told[-1].state.outcomes[-1].result


def test_every_level_plays_it_and_the_coach_judges_it():
    dealt = Round.deal(NEW.name, 5, seed=1)
    game, moves, choosers = dealt.copy(), [], set()
    while game.turn is not None:
        view = game.view(game.turn)
        assert {each.move for each in coach.assess(view)} == set(view.legal_moves)
        if len(view.legal_moves) > 1:
            choosers.add(game.turn)
            assert all(bots.named(level, 1)(view) in view.legal_moves for level in bots.LEVELS)
        moves.append(game.play(view.legal_moves[0]))
    assert len(choosers) > 1 and luck.luck_of(dealt, moves, 0, Random(1)) != 0


def test_the_arena_plays_it():
    assert arena(NEW.name, bots.LEVELS, deals=1).rounds == 5


@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy array|space for each agent)")
def test_it_is_a_pettingzoo_environment():
    api_test(env(NEW.name), num_cycles=20)
