"""Who sits in the seat that a command opens: a person at a screen, a script, or a bot."""

from dataclasses import dataclass

from p2pdomino.cli.language import translator
from p2pdomino.errors import BadInput
from p2pdomino.faces import launch
from p2pdomino.faces.tty import Terminal
from p2pdomino.faces.web import NOT_ASKED, WebOptions, with_phones
from p2pdomino.i18n import phrase
from p2pdomino.net.factory import ConnectionFactory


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

    def sit(self, factory: ConnectionFactory, web: WebOptions = NOT_ASKED, *, listens: bool = True) -> None:
        factory = with_phones(factory, web)
        if self.is_person:
            terminal = Terminal.found(plain=self.plain, ascii=self.ascii)
            launch.in_terminal(lambda app: app.sit(factory), terminal, translator(), nameless=self.nameless)
        else:
            from p2pdomino.faces.jsonl import seat as jsonl

            jsonl.run(factory, self.bot, listens=listens, stays=self.stays, translator=translator())
