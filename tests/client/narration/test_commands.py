import pytest

from p2pdomino import IllegalMove
from p2pdomino.client.narration import moves
from p2pdomino.client.narration.perspective import ACTS, HALF_WORDS, Perspective
from p2pdomino.client.narration.typed_moves import notation
from p2pdomino.faces.plain import typed as lines
from p2pdomino.faces.plain.words import COMMANDS, STEPS, command_of
from p2pdomino.i18n.languages import LANGUAGES
from p2pdomino.i18n.translator import Translator
from p2pdomino.rules import GAMES, Rules
from tests.faces.terminal.states import NAMES, arranged, positions


def meant(typed, view, language="en"):
    perspective = Perspective(NAMES[: view.players], view.seat, spoken=True)
    return view.judge(notation(typed, Translator(language), view, perspective))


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
        ("es", "cuatro cero", "4-0@L"),
        ("es", "4-2 a la derecha", "2-4@R"),
        ("pt_BR", "carroca de quatro", "4-4@L"),
        ("pt_BR", "quadra duque na quadra", "4-2@L"),
        ("pt_BR", "quatro dois no dois", "2-4@R"),
        ("pt_BR", "bucha de quadra", "4-4@L"),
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
    rules, translator = Rules.named(game), Translator(language)
    for position in positions(rules, rules.players[0], seed=3):
        if position.turn is None:
            break
        view = position.view(position.turn)
        for spoken in (True, False):
            perspective = Perspective(NAMES[: view.players], view.seat, spoken)
            for move in view.legal_moves:
                for typed in (translator.say(perspective.way(move, view)), str(move)):
                    assert meant(typed, view, language) is move, typed


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_command_has_one_meaning_in_the_readers_language_and_in_english(language):
    translator = Translator(language)
    for name, word in (COMMANDS | STEPS).items():
        for synonym in translator.synonyms(word):
            assert command_of(synonym.split()[0].upper(), translator) == name
        assert command_of(name, translator) == name
    for word in (*ACTS.values(), *HALF_WORDS.values()):
        assert not any(command_of(synonym.split()[0], translator) for synonym in translator.synonyms(word))


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_move_can_be_typed_with_the_verb_of_its_prompt(language):
    translator, opening = Translator(language), arranged("block", ["6-6 1-0", "6-1 2-2"], "").view(0)
    for view in opening, at_ends_4_and_2():
        move, perspective = view.legal_moves[0], Perspective(NAMES[:2], 0, spoken=True)
        typed = (
            translator.say(moves.action(view, move, perspective))
            .removeprefix(translator.say(perspective.button))
            .strip()
        )
        assert lines.read(typed, translator).command == "" and meant(typed, view, language) is move


@pytest.mark.parametrize(
    ("language", "typed"),
    [("es", "salir con seis doble"), ("es", "Salir con el 6-6."), ("pt_BR", "sair com a carroça de seis")],
)
def test_opening_is_not_leaving(language, typed):
    view = arranged("block", ["6-6 1-0", "6-1 2-2"], "").view(0)
    assert lines.read(typed, Translator(language)).command == ""
    assert str(meant(typed, view, language)) == "6-6"


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("command", ["quit", "finish", "adjourn"])
def test_no_word_that_ends_something_ignores_what_follows_it(language, command):
    translator = Translator(language)
    for word in command, translator.say(COMMANDS[command]):
        assert lines.read(f" {word.upper()}! ", translator).command == command
        assert lines.read(f"{word} with 6-6", translator).command == ""
