"""`p2pdomino join`: sit at somebody's table."""

from contextlib import AbstractAsyncContextManager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from p2pdomino.cli import options
from p2pdomino.cli.language import translator
from p2pdomino.cli.seat import Occupant
from p2pdomino.cli.wording import WordedCommand, flag
from p2pdomino.errors import NotAdmitted
from p2pdomino.faces import launch
from p2pdomino.faces.tty import Terminal
from p2pdomino.faces.web import WebOptions, with_phones
from p2pdomino.i18n import joined, phrase

if TYPE_CHECKING:
    from p2pdomino.net.connection import Connection


@click.command(
    "join",
    cls=WordedCommand,
    about=phrase("Sit at a table, or take your seat back."),
    more=phrase("ADDRESS is HOST, HOST:PORT or [V6]:PORT. With none, looks for tables on the LAN."),
)
@click.argument("words", nargs=-1, metavar="[ADDRESS]")
@flag("--watch", is_flag=True, about=phrase("Watch without a seat."))
@flag(
    "--wait-for-seat",
    is_flag=True,
    about=phrase("At a full or started table, watch until the host gives you a seat."),
)
@options.password_option
@options.player_options
@options.web_options
@options.screen_options
@options.script_options
def command(
    words: tuple[str, ...],
    watch: bool,
    wait_for_seat: bool,
    password: str | None,
    name: str | None,
    record: Path | None,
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

    # A whole invitation that is pasted after `join` arrives in several words.
    address = " ".join(words) if words else None
    occupant = Occupant(plain, ascii, jsonl, bot, stay, seated=wait_for_seat or not watch)

    def connect(
        where: str, typed: str | None = None, wish: str = "play"
    ) -> AbstractAsyncContextManager["Connection"]:
        table = partial(
            Connector(occupant.is_person).connect,
            where,
            name=name,
            watch=watch or wish == "watch",
            wait_for_seat=wait_for_seat or wish == "wait",
            record=record,
            password=typed or password,
            matches=matches,
        )
        return with_phones(table, WebOptions(web, web_port))()

    if occupant.is_person:
        launch.in_terminal(
            lambda app: (
                app.find(connect, may_watch=False) if address is None else app.connect(address, connect)
            ),
            Terminal.found(plain=plain, ascii=ascii),
            translator(),
            nameless=name is None,
        )
    else:
        table = _only_table(watch) if address is None else address
        occupant.sit(lambda: connect(table), listens=False)


def _only_table(watch: bool) -> str:
    """A script cannot pick from a list."""
    import trio

    from p2pdomino.net.discovery import find_tables
    from p2pdomino.net.interfaces import unanswered

    found = trio.run(find_tables)
    # With no open table, it may be a match in which this machine has a seat.
    tables = [table for table in found if watch or not table.playing] or found
    if len(tables) == 1:
        return tables[0].address
    if tables:
        several = phrase("Name the table to join: {addresses}.")
        raise NotAdmitted("several", several.format(addresses=joined(table.address for table in tables)))
    raise NotAdmitted(
        "no_host",
        unanswered(
            phrase("No table answers: a firewall, a VPN or guest Wi-Fi can hide one, so give its address.")
        ),
    )
