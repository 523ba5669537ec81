import pytest

from p2pdomino.client.practice.lessons import OWN_WAY, SCRIPTS, lesson
from p2pdomino.client.practice.session import Session
from p2pdomino.node import events
from p2pdomino.rules import GAMES

SCRIPTED = list(dict.fromkeys(script.game for script in SCRIPTS))
# What the notes promise the player's side, from each game's rules.
SCORES = {
    "block": 10 + 5,
    "draw": 10 + 5 + 6,
    "all-fives": 10 + 5 + 10 + 10,
    "partnership": 10 + 8,
    "dominican": 25 + 25 + 25 + (8 + 1) + 2,
    "puerto-rican": 100 + 100 + 10 + 4 + 8,
    "brazilian": 3,
    "fives-and-threes": 3 + 8 + 1,
    "bergen": 2 + 3 + 1,
}


def state_after(session, told):
    """Once the bots have moved."""
    while view := session.bot_view:
        told = session.play(session.bot_move(view))
    return told[-1].state


def test_every_game_has_a_lesson_and_every_script_a_game():
    assert all(lesson(game, "Ann") for game in GAMES)
    assert set(SCRIPTED) <= set(GAMES) and len(SCRIPTED) >= 16


@pytest.mark.parametrize("game", SCRIPTED)
def test_taking_the_suggested_moves_hears_every_note_and_wins(game):
    scripts = [script for script in SCRIPTS if script.game == game]
    for exercise, part in zip(lesson(game, "Ann"), scripts, strict=False):
        session = Session([exercise])
        state = state_after(session, session.begin())
        heard = [state.practice.note]
        while not session.over:
            state = state_after(session, session.play(state.practice.suggested, state.turn_id))
            heard.append(state.practice.note)
        result = state.outcomes[-1].result
        assert tuple(dict.fromkeys(heard)) == part.notes
        assert 0 in result.winners and result.blocked == (part is SCRIPTS[2])
        assert game not in SCORES or result.scores[0] == SCORES[game]


def test_off_the_script_the_teacher_says_so_and_taking_back_returns_to_it():
    session = Session([lesson("classic", "Ann")[1]])
    before = state_after(session, session.begin())
    astray = state_after(session, session.play("6-1", before.turn_id))
    assert astray.practice.note == OWN_WAY and astray.practice.suggested is None
    back = session.take_back()[-1].state
    assert (back.view, back.practice) == (before.view, before.practice)
    assert [event.code for event in session.take_back()] == ["no_move"]


def test_a_move_for_an_earlier_turn_or_one_that_does_not_fit_changes_nothing():
    session = Session([lesson("classic", "Ann")[1]])
    turn = state_after(session, session.begin()).turn_id
    for move, turn_id in ("5-4", turn - 1), ("2-2", turn):
        assert [type(event) for event in session.play(move, turn_id)] == [events.Refused]
