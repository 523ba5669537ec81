"""`p2pdomino learn`: the tutorial."""

from typing import TYPE_CHECKING

import click

from p2pdomino.cli import options
from p2pdomino.cli.commands.play import own_table
from p2pdomino.cli.language import translator
from p2pdomino.cli.wording import WordedCommand
from p2pdomino.errors import BadInput
from p2pdomino.faces import launch
from p2pdomino.faces.tty import Terminal
from p2pdomino.i18n import phrase

if TYPE_CHECKING:
    from p2pdomino.faces.app import App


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
        if jsonl:
            raise BadInput(phrase("A lesson has one player, so choose either --web or --jsonl."))

        async def then_play(app: "App") -> None:
            if await app.learn(rules.game):
                await app.sit(own_table(rules))

        launch.in_browser(then_play, web_port, translator())
    elif jsonl:
        from p2pdomino.faces.jsonl.seat import study
        from p2pdomino.faces.jsonl.tutor import Tutor

        study(tutor := Tutor(), tutor.begin(lesson(rules.game, saved_name() or login_name())))
    else:
        launch.in_terminal(
            lambda app: app.learn(rules.game), Terminal.found(plain=plain, ascii=ascii), translator()
        )
