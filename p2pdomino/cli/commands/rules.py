"""`p2pdomino rules`: the games, or one game's rules as they would be played."""

import shutil
from pathlib import Path
from textwrap import fill
from typing import TYPE_CHECKING

import click

from p2pdomino.cli import options
from p2pdomino.cli.wording import command, flag, translator
from p2pdomino.i18n import Text, phrase, sentences
from p2pdomino.i18n.values import span

if TYPE_CHECKING:
    from p2pdomino.rules import Rules


@command(phrase("List the games, or print one's rules."))
@click.argument("game", required=False)
@options.house_rules
@flag(
    "--players N",
    phrase("Mark the games for that many, or give the rules for that many."),
    type=click.IntRange(2, 8),
)
def rules(game: str | None, rule: tuple[str, ...], rules_file: Path | None, players: int | None) -> None:
    if game is None and rules_file is None and not rule:
        _list_games(players)
    else:
        _print_rules(options.chosen_rules(game, rule, rules_file), players)


def _list_games(players: int | None) -> None:
    from p2pdomino.rules import GAMES, GROUPS, Rules

    say, games = translator().say, {name: Rules.named(name) for name in GAMES}
    seats = {name: say(phrase("{span} players", span=span(games[name].players))) for name in GAMES}
    first, second = max(map(len, games)), max(map(len, seats.values()))
    for group, names in GROUPS.items():
        click.echo(say(group))
        for name in names:
            mark = "*" if players in games[name].players else " "
            _print(games[name].pitch_phrase, f"{mark} {name:<{first}} {seats[name]:<{second}}  ")
        click.echo()
    if players is not None:
        _print(phrase("* marks the games for {players} players.", players=players))
    _print(phrase("`p2pdomino rules GAME` prints a game's rules, and the house rules that it offers."))


def _print_rules(rules: "Rules", players: int | None) -> None:
    from p2pdomino.rules import caveat, describe, house_rules, summary, variations
    from p2pdomino.rules.house import spelt

    say, paragraphs, others = translator().say, describe(rules, players), list(variations(rules, players))
    click.echo(f"{say(summary(rules))}\n")
    for number, paragraph in enumerate(paragraphs, 1):
        _print(paragraph, f"{number:>2}. ")
    click.echo()
    if note := caveat(rules):
        _print(note)
        click.echo()
    _print(phrase("House rules, for --rule KEY=VALUE or a --rules file:"))
    for offered in house_rules(rules):
        setting = f"  {offered.name} = {spelt(offered.value)}"
        changed = say(phrase("(changed from {default})", default=spelt(offered.default)))
        click.echo(setting if offered.value == offered.default else f"{setting}  {changed}")
        _print(sentences(offered.help, phrase("Takes {values}.", values=offered.takes(spelt))), " " * 6)
        for other in others:
            if other.rule.name == offered.name:
                _print(sentences(f"{offered.name} = {spelt(other.value)}.", other.phrase), "      - ")


def _print(text: Text, lead: str = "") -> None:
    width, indent = max(60, min(100, shutil.get_terminal_size().columns - 1)), " " * len(lead)
    said = translator().say(text)
    click.echo(fill(said, width, initial_indent=lead, subsequent_indent=indent, break_on_hyphens=False))
