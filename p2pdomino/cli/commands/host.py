"""`p2pdomino host`: open a table."""

from pathlib import Path

import click

from p2pdomino.cli import options
from p2pdomino.cli.seat import Occupant
from p2pdomino.cli.wording import WordedCommand, flag
from p2pdomino.faces.web import WebOptions
from p2pdomino.i18n import phrase


@click.command(
    "host",
    cls=WordedCommand,
    about=phrase("Open a table and sit at it."),
    more=phrase("GAME is classic unless you name another; `p2pdomino rules` lists them."),
)
@click.argument("game", required=False)
@flag(
    "--players",
    type=int,
    metavar="N",
    about=phrase("Start as soon as N seats are filled, yours and bots' included."),
)
@flag("--bots", type=int, default=0, metavar="N", about=phrase("Fill N seats with bots."))
@options.rule_options
@flag("--sealed", is_flag=True, about=phrase("Hide the tiles from the host too."))
@flag("--no-hints", is_flag=True, about=phrase("Play without hints."))
@flag(
    "--turn-seconds",
    type=float,
    metavar="N",
    about=phrase("The turn clock."),
    usual=phrase("none", context="default"),
)
@flag(
    "--grace-seconds",
    type=float,
    metavar="N",
    about=phrase("How long to wait for an absent peer."),
    usual="30",
)
@options.password_option
@options.listening_options
@options.player_options
@options.web_options
@options.screen_options
@options.script_options
def command(
    game: str | None,
    players: int | None,
    bots: int,
    rule: tuple[str, ...],
    rules_file: Path | None,
    sealed: bool,
    no_hints: bool,
    turn_seconds: float | None,
    grace_seconds: float | None,
    password: str | None,
    no_seat: bool,
    bind: str | None,
    port: int | None,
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
    from p2pdomino.node.timeouts import GRACE_SECONDS
    from p2pdomino.wire.limits import PORT

    rules = options.chosen_rules(game, rule, rules_file)
    occupant = Occupant(
        plain or no_seat, ascii, jsonl, bot, stay, seated=not no_seat, nameless=name is None and not no_seat
    )
    occupant.sit(
        lambda: Connector(occupant.is_person).host(
            rules,
            name=name,
            players=players,
            bots=bots,
            seat=not no_seat,
            bind=bind,
            port=PORT if port is None else port,
            record=record,
            turn_seconds=turn_seconds,
            grace_seconds=GRACE_SECONDS if grace_seconds is None else grace_seconds,
            sealed=sealed,
            hints=not no_hints,
            password=password,
            matches=matches,
        ),
        WebOptions(web, web_port),
    )
