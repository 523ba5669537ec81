"""Who sits in the seat that a command opens: a person at a screen, a script, or a bot."""

from dataclasses import dataclass

from p2pdomino.cli.language import reader
from p2pdomino.errors import BadInput
from p2pdomino.net.leaving import Opening
from p2pdomino.phrases import phrase
from p2pdomino.web import NOT_ASKED, WebWish, with_phones


@dataclass(frozen=True)
class Occupant:
    plain: bool
    ascii: bool
    jsonl: bool = False
    bot: str | None = None
    stays: bool = False
    seated: bool = True
    nameless: bool = False
    """The command takes a name, and none was given."""

    def __post_init__(self) -> None:
        if self.bot is not None and not self.seated:
            raise BadInput(phrase("--bot plays your seat, so it cannot go with --no-seat or --watch."))

    @property
    def is_person(self) -> bool:
        return not self.jsonl and self.bot is None

    def sit(self, opening: Opening, web: WebWish = NOT_ASKED, *, listens: bool = True) -> None:
        opening = with_phones(opening, web)
        if self.is_person:
            from p2pdomino import ui

            ui.sit(opening, plain=self.plain, ascii=self.ascii, reader=reader(), nameless=self.nameless)
        else:
            from p2pdomino.headless import jsonl

            jsonl.run(opening, self.bot, listens=listens, stays=self.stays, reader=reader())
