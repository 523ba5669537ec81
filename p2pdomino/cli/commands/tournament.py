"""`p2pdomino tournament`: all against all."""

from typing import Any

import click

from p2pdomino.cli.contest import contest_options, hold
from p2pdomino.cli.wording import EnglishCommand
from p2pdomino.i18n import phrase


@click.command("tournament", cls=EnglishCommand, about=phrase("Play bots all against all, and rate them."))
@contest_options
def command(**options: Any) -> None:
    """Play bots all against all, and rate them.

    Each pair meets in an arena with these options, and BOT is as for arena. Ctrl-C prints the result so far.
    """
    from p2pdomino.contest.tournament import Tournament

    hold(Tournament, **options)
