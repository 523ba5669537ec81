"""`p2pdomino play`: a table on loopback, with bots in every other seat."""

from functools import partial
from pathlib import Path

import click

from p2pdomino.cli.command import WordedCommand, flag
from p2pdomino.cli.language import reader
from p2pdomino.cli.options import chosen_rules, player_options, rule_options, screen_options, web_options
from p2pdomino.cli.seat import Occupant
from p2pdomino.phrases import (
    phrase,
)
from p2pdomino.web import WebWish, with_phones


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
    from p2pdomino.net.opening import IN_PERSON

    rules = chosen_rules(game, rule, rules_file)
    players = min(rules.players) if bots is None else bots + 1
    rules.check_players(players)
    table = partial(
        IN_PERSON.host, rules, name=name, bots=players - 1, bind="127.0.0.1", port=0, record=record
    )
    if web or web_port is not None:
        from p2pdomino.web import alone

        # It opens in the lobby, where the page can still change the game and the bots.
        alone.run(with_phones(table, WebWish(True, web_port)), reader())
    else:
        Occupant(plain, ascii, nameless=name is None).sit(partial(table, players=players))
