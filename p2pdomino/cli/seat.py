"""Who sits in the seat that a command opens: a person at a screen, a script, or a bot."""

import contextlib
import sys
from dataclasses import dataclass

from p2pdomino.errors import BadInput
from p2pdomino.net.leaving import Opening
from p2pdomino.phrases import (
    phrase,
)


@dataclass(frozen=True)
class Occupant:
    plain: bool
    ascii: bool
    jsonl: bool = False
    bot: str | None = None
    seated: bool = True

    def __post_init__(self) -> None:
        if self.bot is not None and not self.seated:
            raise BadInput(phrase("--bot plays your seat, so it cannot go with --no-seat or --watch."))

    @property
    def is_person(self) -> bool:
        return not self.jsonl and self.bot is None

    def sit(self, opening: Opening, *, listens: bool = True) -> None:
        if self.is_person:
            from p2pdomino import ui

            ui.sit(opening, plain=self.plain, ascii=self.ascii)
            return
        from p2pdomino.headless import bot_files, jsonl
        from p2pdomino.headless.runner import Runner

        with contextlib.redirect_stdout(sys.stderr):
            runner = None if self.bot is None else Runner(self.bot, bot_files.load(self.bot))
        jsonl.run(opening, runner, listens=listens)
