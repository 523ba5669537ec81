"""`p2pdomino rules`: the games, or one game's rules as they would be played."""

import shutil
from pathlib import Path
from textwrap import fill

import click

from p2pdomino.cli.options import chosen_rules, rule_options
from p2pdomino.rules import GAMES, Rules, describe, house_rules, summary
from p2pdomino.rules.house import spelt
from p2pdomino.rules.phrases import span


@click.command("rules")
@click.argument("game", required=False)
@rule_options
def command(game: str | None, rule: tuple[str, ...], rules_file: Path | None) -> None:
    """List the games, or print one's rules."""
    if game is None and rules_file is None and not rule:
        for name in GAMES:
            rules = Rules.named(name)
            _say(rules.pitch, f"{name:<15}{str(span(rules.players)) + ' players':<16}")
        click.echo("\n`p2pdomino rules GAME` prints a game's rules, and the house rules that it offers.")
        return
    rules = chosen_rules(game, rule, rules_file)
    click.echo(f"{summary(rules)}\n")
    for number, paragraph in enumerate(describe(rules), 1):
        _say(str(paragraph), f"{number:>2}. ")
    click.echo("\nHouse rules, for --rule KEY=VALUE or a --rules file:")
    for offered in house_rules(rules):
        changed = "" if offered.value == offered.default else f"  (changed from {spelt(offered.default)})"
        click.echo(f"  {offered.name} = {spelt(offered.value)}{changed}")
        _say(f"{offered.help} Takes {offered.takes}.", " " * 6)


def _say(text: str, lead: str) -> None:
    width = max(60, min(100, shutil.get_terminal_size().columns - 1))
    click.echo(
        fill(text, width, initial_indent=lead, subsequent_indent=" " * len(lead), break_on_hyphens=False)
    )
