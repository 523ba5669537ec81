"""`p2pdomino join`: sit at somebody's table."""

from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from p2pdomino.cli import options
from p2pdomino.cli.seat import Occupant
from p2pdomino.errors import NotAdmitted

if TYPE_CHECKING:
    from p2pdomino.net.connection import Connection


@click.command("join")
@click.argument("address", required=False)
@click.option("--watch", is_flag=True, help="Watch without a seat.")
@options.password_option
@options.player_options
@options.screen_options
@options.script_options
def command(
    address: str | None,
    watch: bool,
    password: str | None,
    name: str | None,
    record: Path | None,
    plain: bool,
    ascii: bool,
    jsonl: bool,
    bot: str | None,
) -> None:
    """Sit at a table, or take your seat back.

    ADDRESS is HOST, HOST:PORT or [V6]:PORT. With none, looks for tables on the LAN.
    """
    from p2pdomino.net.opening import connect

    occupant = Occupant(plain, ascii, jsonl, bot, seated=not watch)

    def opening(where: str, typed: str | None = None) -> AbstractAsyncContextManager["Connection"]:
        secret = typed or password
        return connect(
            where, name=name, watch=watch, record=record, password=secret, _person=occupant.is_person
        )

    if occupant.is_person:
        from p2pdomino import ui

        ui.join(address, opening, plain=plain, ascii=ascii)
    else:
        table = _only_table(watch) if address is None else address
        occupant.sit(lambda: opening(table), listens=False)


def _only_table(watch: bool) -> str:
    """A script cannot pick from a list."""
    import trio

    from p2pdomino.net.discovery import find_tables

    found = trio.run(find_tables)
    # With no open table, it may be a match in which this machine has a seat.
    tables = [table for table in found if watch or not table.playing] or found
    if len(tables) == 1:
        return tables[0].address
    if tables:
        raise NotAdmitted(
            "several", f"Name the table to join: {', '.join(table.address for table in tables)}."
        )
    raise NotAdmitted(
        "no_host",
        "No table answers: a firewall, a VPN or guest Wi-Fi can hide one, so give its address.",
    )
