"""A program in any language, as a bot. It is started by a bot's process, which times it and ends it."""

import codecs
import contextlib
import json
import os
import shutil
import subprocess
from typing import Any

import msgspec

from p2pdomino.contest.user_bots.faults import BotGone, cannot_start, ended
from p2pdomino.i18n import phrase
from p2pdomino.i18n.values import inert
from p2pdomino.node import json_events
from p2pdomino.node.events import RoundOver, Turn
from p2pdomino.rules import View

_LONGEST_LINE = 65_536
_LONGEST_QUOTE = 80
_EXIT_SECONDS = 0.5
_NOT_A_LINE = phrase(
    "The bot {bot} wrote {line}, which is not a line such as {example}. Anything else belongs on stderr."
)


class _Answer(msgspec.Struct, tag="move"):
    move: str
    id: int | None = None


class OutsideProgram:
    def __init__(self, name: str, words: list[str]) -> None:
        self._name, self._turn = name, 0
        program = os.path.expanduser(words[0])  # noqa: PTH111 (a Path would drop the ./ of ./mybot)
        command = [shutil.which(program) or program, *words[1:]]
        try:
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        except OSError as error:
            raise cannot_start(name, error) from None
        assert self._process.stdin is not None and self._process.stdout is not None
        self._input, self._output = self._process.stdin, self._process.stdout

    def round_started(self, view: View) -> None:
        game = {"game": view.rules.game, "rules": view.rules.house}
        self._write({"type": "round_started", **game, "view": _with_history(view)})

    def round_over(self, ending: RoundOver) -> None:
        self._write(json_events.line_of(ending))

    def __call__(self, view: View) -> str:
        self._turn += 1
        self._write({**(json_events.line_of(Turn(self._turn, view)) or {}), "view": _with_history(view)})
        text = self._read()
        try:
            answer = msgspec.json.decode(text, type=_Answer)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            shown = inert(text.decode(errors="replace")[:_LONGEST_QUOTE])
            example = json.dumps({"type": "move", "id": self._turn, "move": str(view.legal_moves[0])})
            raise BotGone(_NOT_A_LINE.format(bot=self._name, line=f"'{shown}'", example=example)) from None
        if answer.id not in (None, self._turn):
            wrong = phrase("The bot {bot} answered turn {given} when it was asked about turn {asked}.")
            raise BotGone(wrong.format(bot=self._name, given=answer.id, asked=self._turn))
        return answer.move

    def close(self) -> None:
        """Close its input and wait, so that it can save what it has learnt."""
        with contextlib.suppress(OSError):
            self._input.close()
        self._process.wait()

    def _write(self, line: json_events.JsonLine | None) -> None:
        assert line
        # A program that has gone is found out by its next answer, which may say more than a broken pipe.
        with contextlib.suppress(OSError):
            self._input.write(json_events.encoded(line))
            self._input.flush()

    def _read(self) -> bytes:
        while line := self._output.readline(_LONGEST_LINE + 1):
            if len(line) > _LONGEST_LINE:
                too_long = phrase("The bot {bot} wrote a line of more than {limit} bytes.")
                raise BotGone(too_long.format(bot=self._name, limit=_LONGEST_LINE))
            if text := line.removeprefix(codecs.BOM_UTF8).strip():
                return text
        try:
            raise ended(self._name, self._process.wait(_EXIT_SECONDS))
        except subprocess.TimeoutExpired:
            raise BotGone(phrase("The bot {bot} closed its output.", bot=self._name)) from None


def _with_history(view: View) -> dict[str, Any]:
    history = [{"seat": seat, "move": str(move)} for seat, move in view.history]
    return json_events.view_of(view) | {"history": history}
