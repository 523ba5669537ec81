"""What the plain mode says, in memory."""

import re
from dataclasses import replace

import pytest

from p2pdomino.faces.plain.reports import WORDS
from p2pdomino.i18n.languages import LANGUAGES, PSEUDO
from p2pdomino.node import events
from p2pdomino.node.table_state import Player
from p2pdomino.rules import GAMES, Rules
from p2pdomino.wire import commands
from tests.client.tables import SoloTable
from tests.faces.plain.listener import Listener
from tests.faces.terminal.states import Commands, arranged, lobby, playing

# With no Latin letter, so that none passes for English.
PEOPLE = tuple(Player(name, hosting=name == "Аня") for name in ("Аня", "Боб", "Юля", "Яша"))


def played_by_enter(game, language, asking=()):
    rules = Rules.named(game, rounds=2)
    players = min(4, rules.players[-1])
    table = SoloTable(rules, players, 7, PEOPLE[:players])
    listener = Listener(table, language)
    for listener.now in range(999):
        while table.events:
            listener.hears(table.events.popleft())
        if listener.game.client.model.live.stage == "over":
            return listener.heard
        listener.types(*asking * (listener.now % 10 == 3), "")
    raise AssertionError("The match did not end.")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_enter_alone_finishes_a_match_and_no_notation_is_read_out(game, language):
    assert not re.search(r"[@*{}]|\d-\d|\bt\d", "\n".join(played_by_enter(game, language)))


@pytest.mark.parametrize("game", GAMES)
def test_the_made_up_language_finds_no_english_in_a_match(game):
    heard = played_by_enter(game, PSEUDO, asking=(*sorted(WORDS), "12-11", "9-9", "?!", "start", "carry on"))
    assert [line for line in heard if re.search("[A-Za-z]", line)] == []


def test_the_made_up_language_finds_no_english_in_the_lobby():
    people = (*PEOPLE[:2], Player("Пип", bot="steady"))
    state = lobby(Rules.named("partnership", capicua=25), 3, table="Аня's table", turn_seconds=20)
    listener = Listener(Commands(), PSEUDO).hears(
        events.Joined(1, "Боб"), events.Changed(replace(state, players=people))
    )
    listener.types(*sorted(WORDS), "", "swap 1 9", "5-3")
    assert [
        line for line in listener.heard if re.search("[A-Za-z]", line) and "p2pdomino join" not in line
    ] == []


def at_ends_4_and_2(language="en"):
    game = arranged("block", ["5-5 5-2 1-0 4-2 6-4", "5-4 2-2 6-1"], "5-5 5-4@L 5-2@R 2-2@R")
    return Listener(table := Commands(), language).hears(events.Changed(playing(game))), table


def test_a_turn_is_the_ends_the_choices_what_enter_does_and_the_hand():
    assert at_ends_4_and_2()[0].heard[-5:-1] == [
        "Your turn. The ends are four and two.",
        "Your choices: two-four on the two, four-two on the four or six-four.",
        "Enter plays four-six on the four. The ends will be six and two.",
        "Your hand: one-blank, four-two and six-four.",
    ]


def test_ends_last_and_history():
    listener, _ = at_ends_4_and_2()
    assert listener.types("ends") == ["The ends are four and two."]
    assert listener.types("last") == ["Maria laid double two on the two."]
    assert listener.types("history") == [
        "You opened with double five.",
        "Maria laid five-four on the five.",
        "You laid five-two on the five.",
        "Maria laid double two on the two.",
    ]


def test_a_waiting_double_says_what_it_needs():
    game = arranged("chicken-foot", ["9-9 9-2 1-1", "9-1 2-2"], "9-9 9-1")
    assert Listener(Commands()).hears(events.Changed(playing(game))).types("ends") == [
        "The only place to play is double nine, which waits for 3 more tiles."
    ]


def test_the_table_names_every_tile_on_it():
    assert at_ends_4_and_2()[0].types("table")[0] == (
        "The line, from the left: four-five, double five, five-two, double two."
    )


@pytest.mark.parametrize(
    ("language", "typed", "given"),
    [
        ("en", "/well played", commands.Say("well played")),
        ("en", "/hand me that", commands.Say("hand me that")),
        ("en", "/back", commands.Say("back")),
        ("en", "/say hand", commands.Say("hand")),
        ("en", "CHAT Hi", commands.Say("Hi")),
        ("nl", "zeg hoi", commands.Say("hoi")),
        ("nl", "say hoi", commands.Say("hoi")),
        ("nl", "zes vier", commands.Play("4-6@L", 5)),
        ("es", "[4|2] left", commands.Play("4-2@L", 5)),
    ],
)
def test_a_line_is_chat_or_a_move(language, typed, given):
    listener, table = at_ends_4_and_2(language)
    listener.types(typed)
    assert table.given == [given]


def test_whoever_is_missing_is_named_once_and_again_when_that_changes():
    resumed = replace(lobby(Rules.named("draw"), 3), stage="dealing", missing=(1, 2), may_carry_on=True)
    states = (resumed, replace(resumed, watchers=1), replace(resumed, missing=(2,)))
    listener = Listener(table := Commands()).hears(*map(events.Changed, states))
    asked = [line.partition(".")[0] for line in listener.heard if "Type carry on" in line]
    assert asked == ["Maria and Tom are not back yet", "Tom is not back yet"]
    listener.types("", "wait", "carry on")
    assert table.given == [commands.CarryOn()]


def test_a_host_arranges_the_lobby_in_her_own_language():
    listener = Listener(table := Commands(), "es").hears(events.Changed(lobby(Rules.named("draw"), 3)))
    listener.types(
        "agregar facil", "nivel 2 fuerte", "level 3 strong", "cambiar maria 1", "quitar Tom", "empezar"
    )
    assert table.given == [
        commands.AddBot("easy"),
        commands.SetBot(1, "strong"),
        commands.SetBot(2, "strong"),
        commands.Swap(1, 0),
        commands.Remove(2, "Tom"),
        commands.Start(),
    ]
