"""`p2pdomino rules`: the games, or one game's rules as they would be played."""

import shutil
from pathlib import Path
from textwrap import fill
from typing import TYPE_CHECKING

import click

from p2pdomino.cli.language import translator
from p2pdomino.cli.options import chosen_rules, rule_options
from p2pdomino.cli.wording import WordedCommand, flag
from p2pdomino.i18n import phrase
from p2pdomino.i18n.translator import Translator
from p2pdomino.i18n.values import span

if TYPE_CHECKING:
    from p2pdomino.rules import Rules


@click.command("rules", cls=WordedCommand, about=phrase("List the games, or print one's rules."))
@click.argument("game", required=False)
@rule_options
@flag(
    "--players",
    type=click.IntRange(2, 8),
    metavar="N",
    about=phrase("Mark the games for that many, or give the rules for that many."),
)
def command(game: str | None, rule: tuple[str, ...], rules_file: Path | None, players: int | None) -> None:
    if game is None and rules_file is None and not rule:
        _list_games(players, translator())
    else:
        _print_rules(chosen_rules(game, rule, rules_file), players, translator())


def _list_games(players: int | None, translator: Translator) -> None:
    from p2pdomino.rules import GAMES, GROUPS, Rules

    games = {name: Rules.named(name) for name in GAMES}
    seats = {name: translator.say(phrase("{span} players", span=span(games[name].players))) for name in GAMES}
    first, second = max(map(len, games)), max(map(len, seats.values()))
    for group, names in GROUPS.items():
        click.echo(translator.say(group))
        for name in names:
            mark = "*" if players in games[name].players else " "
            _print(
                translator.say(games[name].pitch_phrase), f"{mark} {name:<{first}} {seats[name]:<{second}}  "
            )
        click.echo()
    if players is not None:
        _print(translator.say(phrase("* marks the games for {players} players.", players=players)))
    _print(
        translator.say(
            phrase("`p2pdomino rules GAME` prints a game's rules, and the house rules that it offers.")
        )
    )


def _print_rules(rules: "Rules", players: int | None, translator: Translator) -> None:
    from p2pdomino.rules import caveat, describe, house_rules, summary, variations
    from p2pdomino.rules.house import spelt

    paragraphs, others = describe(rules, players), list(variations(rules, players))
    click.echo(f"{translator.say(summary(rules))}\n")
    for number, paragraph in enumerate(paragraphs, 1):
        _print(translator.say(paragraph), f"{number:>2}. ")
    click.echo()
    if note := caveat(rules):
        _print(translator.say(note))
        click.echo()
    _print(translator.say(phrase("House rules, for --rule KEY=VALUE or a --rules file:")))
    for offered in house_rules(rules):
        setting = f"  {offered.name} = {spelt(offered.value)}"
        changed = translator.say(phrase("(changed from {default})", default=spelt(offered.default)))
        click.echo(setting if offered.value == offered.default else f"{setting}  {changed}")
        takes = translator.say(phrase("Takes {values}.", values=offered.takes))
        _print(f"{translator.say(offered.help)} {takes}", " " * 6)
        for other in others:
            if other.rule.name == offered.name:
                _print(f"{offered.name} = {spelt(other.value)}. {translator.say(other.phrase)}", "      - ")


def _print(text: str, lead: str = "") -> None:
    width = max(60, min(100, shutil.get_terminal_size().columns - 1))
    click.echo(
        fill(text, width, initial_indent=lead, subsequent_indent=" " * len(lead), break_on_hyphens=False)
    )
