"""`p2pdomino rules`: the games, or one game's rules as they would be played."""

import shutil
from pathlib import Path
from textwrap import fill
from typing import TYPE_CHECKING

import click

from p2pdomino.cli.command import Command
from p2pdomino.cli.language import reader
from p2pdomino.cli.options import chosen_rules, rule_options
from p2pdomino.phrases import (
    phrase,
)
from p2pdomino.phrases.values import span
from p2pdomino.words import Reader

if TYPE_CHECKING:
    from p2pdomino.rules import Rules


@click.command("rules", cls=Command, about=phrase("List the games, or print one's rules."))
@click.argument("game", required=False)
@rule_options
def command(game: str | None, rule: tuple[str, ...], rules_file: Path | None) -> None:
    if game is None and rules_file is None and not rule:
        _list_games(reader())
    else:
        _print_rules(chosen_rules(game, rule, rules_file), reader())


def _list_games(reader: Reader) -> None:
    from p2pdomino.rules import GAMES, Rules

    games = [Rules.named(name) for name in GAMES]
    seats = [reader.gettext("{span} players", span=span(rules.players)) for rules in games]
    widest = max(map(len, seats))
    for rules, players in zip(games, seats, strict=True):
        _print(reader.say(rules.pitch_phrase), f"{rules.game:<15}{players:<{widest}}  ")
    click.echo()
    _print(
        reader.gettext("`p2pdomino rules GAME` prints a game's rules, and the house rules that it offers.")
    )


def _print_rules(rules: "Rules", reader: Reader) -> None:
    from p2pdomino.rules import describe, house_rules, summary
    from p2pdomino.rules.house import spelt

    click.echo(f"{reader.say(summary(rules))}\n")
    for number, paragraph in enumerate(describe(rules), 1):
        _print(reader.say(paragraph), f"{number:>2}. ")
    click.echo()
    _print(reader.gettext("House rules, for --rule KEY=VALUE or a --rules file:"))
    for offered in house_rules(rules):
        setting = f"  {offered.name} = {spelt(offered.value)}"
        changed = reader.gettext("(changed from {default})", default=spelt(offered.default))
        click.echo(setting if offered.value == offered.default else f"{setting}  {changed}")
        takes = reader.gettext("Takes {values}.", values=offered.takes)
        _print(f"{reader.say(offered.help)} {takes}", " " * 6)


def _print(text: str, lead: str = "") -> None:
    width = max(60, min(100, shutil.get_terminal_size().columns - 1))
    click.echo(
        fill(text, width, initial_indent=lead, subsequent_indent=" " * len(lead), break_on_hyphens=False)
    )
