"""`p2pdomino resume`: host an unfinished match again."""

from pathlib import Path

import click

from p2pdomino.cli import options
from p2pdomino.cli.seat import Occupant
from p2pdomino.cli.wording import WordedCommand, flag
from p2pdomino.faces.web import WebOptions
from p2pdomino.i18n import phrase


@click.command(
    "resume",
    cls=WordedCommand,
    about=phrase("Go on with an unfinished match, or an evening that stopped between two."),
    more=phrase(
        "With no RECORD, the latest. The table opens at the address that it had, and waiting guests come"
        " back by themselves. If the match has gone on under another host, you join that table instead."
    ),
)
@click.argument("record", type=options.FILE, required=False)
@flag("--repair", is_flag=True, about=phrase("If the record is damaged, go on from its last whole round."))
@options.listening_options
@options.web_options
@options.screen_options
@options.script_options
def command(
    record: Path | None,
    repair: bool,
    no_seat: bool,
    bind: str | None,
    port: int | None,
    web: bool,
    web_port: int | None,
    plain: bool,
    ascii: bool,
    jsonl: bool,
    stay: bool,
    matches: int,
    bot: str | None,
) -> None:
    from p2pdomino.net.connector import Connector

    occupant = Occupant(plain or no_seat, ascii, jsonl, bot, stay, seated=not no_seat)
    occupant.sit(
        lambda: Connector(occupant.is_person).resume(
            record, seat=not no_seat, bind=bind, port=port, matches=matches, repair=repair
        ),
        WebOptions(web, web_port),
    )
