"""`p2pdomino play`: a table on loopback, with bots in every other seat."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from p2pdomino.cli.language import translator
from p2pdomino.cli.options import chosen_rules, player_options, rule_options, screen_options, web_options
from p2pdomino.cli.seat import Occupant
from p2pdomino.cli.wording import WordedCommand, flag
from p2pdomino.faces import launch
from p2pdomino.i18n import phrase

if TYPE_CHECKING:
    from p2pdomino.faces.app import App
    from p2pdomino.net.factory import ConnectionFactory
    from p2pdomino.rules import Rules


@click.command("play", cls=WordedCommand, about=phrase("Play alone against bots."))
@click.argument("game", required=False)
@flag(
    "--bots",
    type=int,
    metavar="N",
    about=phrase("How many opponents."),
    usual=phrase("as few as the game allows"),
)
@rule_options
@player_options
@web_options
@screen_options
def command(
    game: str | None,
    bots: int | None,
    rule: tuple[str, ...],
    rules_file: Path | None,
    name: str | None,
    record: Path | None,
    web: bool,
    web_port: int | None,
    plain: bool,
    ascii: bool,
) -> None:
    rules = chosen_rules(game, rule, rules_file)
    if web or web_port is not None:
        from p2pdomino.store.home import first_run

        # It opens in the lobby, where the page can still change the game and the bots.
        table = own_table(rules, bots, name, record)

        async def play(app: "App") -> None:
            app.is_new = first_run()
            if await app.offer_lesson():
                await app.sit(table)

        launch.in_browser(play, web_port, translator())
    else:
        Occupant(plain, ascii, nameless=name is None).sit(own_table(rules, bots, name, record, starts=True))


def own_table(
    rules: "Rules",
    bots: int | None = None,
    name: str | None = None,
    record: Path | None = None,
    *,
    starts: bool = False,
) -> "ConnectionFactory":
    from p2pdomino.net.connector import IN_PERSON

    players = min(rules.players) if bots is None else bots + 1
    rules.check_players(players)
    table = partial(IN_PERSON.host, rules, name=name, bind="127.0.0.1", port=0, record=record)
    return partial(table, bots=players - 1, players=players if starts else None)
