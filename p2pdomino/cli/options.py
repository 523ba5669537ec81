"""The flags that several commands share, each described once."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from p2pdomino.errors import BadInput
from p2pdomino.phrases.values import quoted
from p2pdomino.rules import Rules

F = TypeVar("F", bound=Callable[..., Any])

FILE = click.Path(path_type=Path, readable=False)


def _as_typed(context: click.Context, parameter: click.Parameter, text: str | None) -> str | None:
    """An ASCII locale hands over UTF-8 as escaped bytes; a name or a password needs its letters back."""
    if text is None or not any("\udc80" <= character <= "\udcff" for character in text):
        return text
    return os.fsencode(text).decode(errors="surrogateescape")


def _together(*options: Callable[[F], F]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def rule_options(command: F) -> F:
    return _together(
        click.option("--rule", multiple=True, metavar="KEY=VALUE", help="A house rule; repeat it for more."),
        click.option(
            "--rules", "rules_file", type=FILE, metavar="FILE", help="House rules from a TOML file."
        ),
    )(command)


def screen_options(command: F) -> F:
    return _together(
        click.option("--plain", is_flag=True, help="Line by line, as for a screen reader."),
        click.option("--ascii", is_flag=True, help="No box drawing."),
    )(command)


def player_options(command: F) -> F:
    return _together(
        click.option(
            "--name", metavar="NAME", callback=_as_typed, help="Your name.  [default: your login name]"
        ),
        click.option("--record", type=FILE, metavar="FILE", help="Where your copy of the record goes."),
    )(command)


def script_options(command: F) -> F:
    return _together(
        click.option("--jsonl", is_flag=True, help="JSON lines on stdout and stdin, instead of a screen."),
        click.option(
            "--bot",
            metavar="BOT",
            help="A bot plays your seat: random, easy, steady, strong or file.py:function.",
        ),
    )(command)


def listening_options(command: F) -> F:
    return _together(
        click.option("--no-seat", is_flag=True, help="Run the table without playing."),
        click.option(
            "--bind", metavar="ADDRESS", help="Listen here only.  [default: P2PDOMINO_BIND, or everywhere]"
        ),
        click.option(
            "--port",
            type=click.IntRange(0, 65535),
            metavar="N",
            help="0 picks a free one.  [default: 28066, or as before for resume]",
        ),
    )(command)


def password_option(command: F) -> F:
    text = "The table's password; also from P2PDOMINO_PASSWORD."
    return click.option(
        "--password", envvar="P2PDOMINO_PASSWORD", metavar="TEXT", callback=_as_typed, help=text
    )(command)


def chosen_rules(game: str | None, rule: tuple[str, ...], rules_file: Path | None) -> Rules:
    rules = Rules.load(rules_file, game) if rules_file else Rules.named(game or "classic")
    changes = {}
    for text in rule:
        parts = re.fullmatch(r"([^=:]+)[=:](.+)", text, re.DOTALL)
        if parts is None:
            raise BadInput(f"--rule takes KEY=VALUE, such as hand_size=6, not {quoted(text)}.")
        changes[parts[1].strip()] = parts[2].strip()
    return rules.changed(**changes)
