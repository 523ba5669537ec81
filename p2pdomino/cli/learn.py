"""`p2pdomino learn`: the tutorial."""

import click

from p2pdomino.cli.command import WordedCommand
from p2pdomino.cli.language import reader
from p2pdomino.cli.options import screen_options
from p2pdomino.phrases import phrase


@click.command(
    "learn",
    cls=WordedCommand,
    about=phrase("Learn dominoes by playing, in five minutes."),
    more=phrase("Name a game for a short lesson on what is special in it."),
)
@click.argument("game", required=False)
@screen_options
def command(game: str | None, plain: bool, ascii: bool) -> None:
    from p2pdomino import ui
    from p2pdomino.rules import Rules

    ui.learn(game and Rules.named(game).game, plain=plain, ascii=ascii, reader=reader())
