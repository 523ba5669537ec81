import pytest

from p2pdomino import IllegalMove
from p2pdomino.rules import GAMES, Rules
from p2pdomino.ui.plain import typed as lines
from p2pdomino.words import LANGUAGES, Reader, moves
from p2pdomino.words.commands import COMMANDS, STEPS, command_of, notation
from p2pdomino.words.voice import ACTS, HALF_WORDS, Voice
from tests.ui.scenes import NAMES, arranged, positions


def meant(typed, view, language="en"):
    voice = Voice(NAMES[: view.players], view.seat, spoken=True)
    return view.judge(notation(typed, Reader(language), view, voice))


def at_ends_4_and_2():
    return arranged("block", ["5-5 5-2 4-0 4-4 4-2", "5-4 2-2 6-1"], "5-5 5-4@L 5-2@R 2-2@R").view(0)


@pytest.mark.parametrize(
    ("language", "typed", "move"),
    [
        ("en", "Four-two on the four.", "4-2@L"),
        ("en", "two four right", "2-4@R"),
        ("en", "4-2 on the left end", "4-2@L"),
        ("en", "42 on two", "2-4@R"),
        ("en", "double 4", "4-4@L"),
        ("en", "blank four", "4-0@L"),
        ("nl", "vier twee links", "4-2@L"),
        ("nl", "four-two on the two", "2-4@R"),
        ("nb", "fire to på to", "2-4@R"),
        ("nb", "4-2 to 4", "4-2@L"),
        ("nb", "4-2 to the left", "4-2@L"),
        ("es", "CUATRO DOBLE", "4-4@L"),
        ("es", "4-2 a la derecha", "2-4@R"),
        ("pt_BR", "carroca de quatro", "4-4@L"),
    ],
)
def test_a_move_is_typed_as_it_is_spoken(language, typed, move):
    assert str(meant(typed, at_ends_4_and_2(), language)) == move


@pytest.mark.parametrize("typed", ["four", "double", "four blank on the moon", "well played", "five five"])
def test_what_names_no_move_is_refused(typed):
    with pytest.raises(IllegalMove):
        meant(typed, at_ends_4_and_2())


@pytest.mark.parametrize(
    ("language", "typed", "end"),
    [("en", "twelve one on my train", "t1"), ("nl", "12-1 Mexicaans", "m"), ("es", "doce uno ann", "t0")],
)
def test_a_train_is_named_by_its_owner(language, typed, end):
    game = arranged("mexican-train", ["2-2", "12-1 1-1"], "draw pass", boneyard="3-3")
    assert meant(typed, game.view(1), language).end == end


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_every_move_can_be_typed_as_it_is_printed_and_as_its_notation(game, language):
    rules, reader = Rules.named(game), Reader(language)
    for position in positions(rules, rules.players[0], seed=3):
        if position.turn is None:
            break
        view = position.view(position.turn)
        for spoken in (True, False):
            voice = Voice(NAMES[: view.players], view.seat, spoken)
            for move in view.legal_moves:
                for typed in (reader.say(voice.way(move, view)), str(move)):
                    assert meant(typed, view, language) is move, typed


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_command_has_one_meaning_in_the_readers_language_and_in_english(language):
    reader = Reader(language)
    for name, word in (COMMANDS | STEPS).items():
        assert command_of(reader.say(word).split()[0].upper(), reader) == name
        assert command_of(name, reader) == name
    for word in (*ACTS.values(), *HALF_WORDS.values()):
        assert command_of(reader.say(word), reader) is None


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_move_can_be_typed_with_the_verb_of_its_prompt(language):
    reader, opening = Reader(language), arranged("block", ["6-6 1-0", "6-1 2-2"], "").view(0)
    for view in opening, at_ends_4_and_2():
        move, voice = view.legal_moves[0], Voice(NAMES[:2], 0, spoken=True)
        typed = reader.say(moves.action(view, move, voice)).removeprefix(reader.say(voice.button)).strip()
        assert lines.read(typed, reader).command == "" and meant(typed, view, language) is move


@pytest.mark.parametrize(
    ("language", "typed"),
    [("es", "salir con seis doble"), ("es", "Salir con el 6-6."), ("pt_BR", "sair com a carroça de seis")],
)
def test_opening_is_not_leaving(language, typed):
    view = arranged("block", ["6-6 1-0", "6-1 2-2"], "").view(0)
    assert lines.read(typed, Reader(language)).command == ""
    assert str(meant(typed, view, language)) == "6-6"


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("command", ["quit", "finish", "adjourn"])
def test_no_word_that_ends_something_ignores_what_follows_it(language, command):
    reader = Reader(language)
    for word in command, reader.say(COMMANDS[command]):
        assert lines.read(f" {word.upper()}! ", reader).command == command
        assert lines.read(f"{word} with 6-6", reader).command == ""
