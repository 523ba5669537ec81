"""`p2pdomino learn`: the tutorial."""

import click

from p2pdomino.cli import options
from p2pdomino.cli.commands.play import own_table
from p2pdomino.cli.language import translator
from p2pdomino.cli.wording import WordedCommand
from p2pdomino.errors import BadInput
from p2pdomino.faces.web import WebOptions
from p2pdomino.i18n import phrase


@click.command(
    "learn",
    cls=WordedCommand,
    about=phrase("Learn dominoes by playing, in five minutes."),
    more=phrase("Name a game for a short lesson on what is special in it."),
)
@click.argument("game", required=False)
@options.web_options
@options.screen_options
@options.jsonl_option
def command(game: str | None, web: bool, web_port: int | None, plain: bool, ascii: bool, jsonl: bool) -> None:
    from p2pdomino.client.practice.lessons import FIRST_GAME, lesson
    from p2pdomino.rules import Rules
    from p2pdomino.store.home import login_name, saved_name

    rules = Rules.named(game or FIRST_GAME)
    if web or web_port is not None:
        from p2pdomino.faces.web import alone

        if jsonl:
            raise BadInput(phrase("A lesson has one player, so choose either --web or --jsonl."))
        # Behind the lesson stands the lobby of `play`, to go on to a real match.
        alone.run(own_table(rules), WebOptions(True, web_port, lesson=rules.game), translator())
    elif jsonl:
        from p2pdomino.faces.jsonl.seat import study
        from p2pdomino.faces.jsonl.tutor import Tutor

        study(tutor := Tutor(), tutor.begin(lesson(rules.game, saved_name() or login_name())))
    else:
        from p2pdomino.faces import terminal as ui

        ui.learn(rules.game, plain=plain, ascii=ascii, translator=translator())
