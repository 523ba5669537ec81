"""`p2pdomino arena`: play bots against each other."""

from typing import Any

import click

from p2pdomino.cli.contest import contest_options, hold
from p2pdomino.cli.wording import EnglishCommand
from p2pdomino.i18n import phrase


@click.command(
    "arena", cls=EnglishCommand, about=phrase("Play bots against each other and report who is stronger.")
)
@contest_options
def command(**options: Any) -> None:
    """Play bots against each other and report who is stronger.

    A BOT is a level such as steady or strong, file.py:function, file.py:Class or "cmd:COMMAND". Each takes
    one seat; in a game with partners, two bots play as two teams. Every deal is played from every side.
    Ctrl-C prints the result so far.
    """
    from p2pdomino.contest.arena import Arena

    hold(Arena, **options)
