"""A recorded match as text: all of it, or a step for each Enter."""

import contextlib
import os
import sys
from collections.abc import Sequence

from p2pdomino.client.intents import PlayOn, ShowMoment
from p2pdomino.client.replay import Replay
from p2pdomino.faces.plain import reports
from p2pdomino.faces.plain.console import Console, say
from p2pdomino.faces.plain.words import COMMANDS, STEPS, command_of
from p2pdomino.faces.tty import Terminal
from p2pdomino.i18n import Text, phrase
from p2pdomino.i18n.translator import Translator
from p2pdomino.node.replay import Snapshot
from p2pdomino.screens import text
from p2pdomino.screens.table import result
from p2pdomino.screens.table.viewer import Viewer

_HELP = (
    phrase(
        "Enter steps forward. Or type {back}, {round}, {all}, {hands}, {ends}, {history}, {table} or {quit}."
    ).format(**COMMANDS, **STEPS),
    phrase("Type {practice} to play on from here against bots.").format(**COMMANDS),
)


def tell_match(terminal: Terminal, translator: Translator, snapshots: Sequence[Snapshot]) -> None:
    replay = Replay(snapshots, spoken=True)
    with contextlib.suppress(KeyboardInterrupt):
        try:
            say(terminal, translator, *_told(replay), *_go_to(replay, len(replay.steps) - 1))
        except BrokenPipeError:
            # Python flushes again on exit, and would complain.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


async def step_through(console: Console, replay: Replay) -> None:
    console.say(*(_HELP if replay.at == 0 else [phrase("Back at:")]), *_told(replay))
    while not replay.done and (typed := await console.ask()) is not None:
        model, command = replay.model, typed and command_of(typed, console.translator)
        at, last = replay.at, len(replay.steps) - 1
        results = (n for n in range(at + 1, last) if replay.steps[n].is_result)
        stops = {"": at + 1, "round": next(results, last), "all": last}
        if command == "quit" or (command in stops and at == last):
            return
        if command in stops:
            console.say(*_go_to(replay, stops[command]))
        elif command == "back":
            replay.act(ShowMoment(at - 1))
            console.say(phrase("Back at:"), *_told(replay))
        elif command == "practice":
            replay.act(PlayOn())
            console.say(None if replay.done else replay.model.sentence)
        elif command in ("hands", "hand"):
            console.say(*_hands(replay))
        elif command in reports.WORDS and command != "help":
            console.say(*reports.report(command, Viewer(model)))
        else:
            console.say(*_HELP)


def _go_to(replay: Replay, stop: int) -> list[Text]:
    told = []
    while replay.at < stop:
        replay.act(ShowMoment(replay.at + 1))
        told += _told(replay)
    return told


def _told(replay: Replay) -> list[Text]:
    news = replay.steps[replay.at].news
    hands = _hands(replay) if news and news[-1].kind == "round" else []
    return [*(line for each in news for line in result.spoken(each)), *hands]


def _hands(replay: Replay) -> list[Text]:
    return text.lines([result.open_hands(Viewer(replay.model))])
