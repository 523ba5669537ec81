"""The flags that several commands share, each described once."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from p2pdomino.cli.wording import F, flag
from p2pdomino.errors import BadInput
from p2pdomino.i18n import one_of, phrase
from p2pdomino.i18n.languages import LANGUAGES, best_language
from p2pdomino.i18n.values import quoted

if TYPE_CHECKING:
    from p2pdomino.rules import Rules

FILE = click.Path(path_type=Path, readable=False)


def _as_typed(context: click.Context, parameter: click.Parameter, text: str | None) -> str | None:
    """An ASCII locale hands over UTF-8 as escaped bytes; a name or a password needs its letters back."""
    if text is None or not any("\udc80" <= character <= "\udcff" for character in text):
        return text
    return os.fsencode(text).decode(errors="surrogateescape")


def together(*options: Callable[[F], F]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def rule_options(command: F) -> F:
    return together(
        flag("--rule", multiple=True, metavar="KEY=VALUE", about=phrase("A house rule; repeat it for more.")),
        flag(
            "--rules", "rules_file", type=FILE, metavar="FILE", about=phrase("House rules from a TOML file.")
        ),
    )(command)


def screen_options(command: F) -> F:
    return together(
        flag("--plain", is_flag=True, about=phrase("Line by line, as for a screen reader.")),
        flag("--ascii", is_flag=True, about=phrase("No box drawing.")),
    )(command)


def player_options(command: F) -> F:
    return together(
        flag(
            "--name",
            metavar="NAME",
            callback=_as_typed,
            about=phrase("Your name."),
            usual=phrase("the name that you saved, or your login name"),
        ),
        flag("--record", type=FILE, metavar="FILE", about=phrase("Where your copy of the record goes.")),
    )(command)


def jsonl_option(command: F) -> F:
    about = phrase("JSON lines on stdout and stdin, instead of a screen.")
    return flag("--jsonl", is_flag=True, about=about)(command)


def script_options(command: F) -> F:
    return together(
        jsonl_option,
        flag(
            "--stay",
            is_flag=True,
            about=phrase("With JSON lines, stay after the match to review and practise."),
        ),
        flag(
            "--matches",
            type=click.IntRange(0),
            default=1,
            metavar="N",
            about=phrase("With JSON lines or a bot, stay for N matches; 0 is no limit."),
            usual="1",
        ),
        flag(
            "--bot",
            metavar="BOT",
            about=phrase("A bot plays your seat: a level such as steady, file.py:function or cmd:COMMAND."),
        ),
    )(command)


def listening_options(command: F) -> F:
    return together(
        flag("--no-seat", is_flag=True, about=phrase("Run the table without playing.")),
        flag(
            "--bind",
            metavar="ADDRESS",
            about=phrase("Listen here only."),
            usual=phrase("P2PDOMINO_BIND, or everywhere"),
        ),
        flag(
            "--port",
            type=click.IntRange(0, 65535),
            metavar="N",
            about=phrase("0 picks a free one."),
            usual=phrase("28066, or as before for resume"),
        ),
    )(command)


def web_options(command: F) -> F:
    return together(
        flag("--web", is_flag=True, about=phrase("Serve the table to browsers: phones and a television.")),
        flag(
            "--web-port",
            type=click.IntRange(0, 65535),
            metavar="N",
            about=phrase("The port for browsers; 0 picks a free one."),
            usual="28067",
        ),
    )(command)


def password_option(command: F) -> F:
    return flag(
        "--password",
        envvar="P2PDOMINO_PASSWORD",
        metavar="TEXT",
        callback=_as_typed,
        about=phrase("The table's password; also from P2PDOMINO_PASSWORD."),
    )(command)


def _known_language(context: click.Context, parameter: click.Parameter, code: str | None) -> None:
    if code is not None and best_language([code]) is None:
        unknown = phrase("There is no language {given}. Choose {languages}.")
        raise BadInput(
            unknown.format(
                given=quoted(code), languages=one_of(f"{each} ({name})" for each, name in LANGUAGES.items())
            )
        )


def language_option(command: F) -> F:
    """Its value is read by `language.translator`."""
    return flag(
        "--language",
        metavar="CODE",
        callback=_known_language,
        is_eager=True,
        expose_value=False,
        about=phrase("The language: {codes}.", codes=one_of(LANGUAGES)),
        usual=phrase("P2PDOMINO_LANGUAGE, your saved choice, or the system's"),
    )(command)


def chosen_rules(game: str | None, rule: tuple[str, ...], rules_file: Path | None) -> "Rules":
    from p2pdomino.rules import Rules

    rules = Rules.load(rules_file, game) if rules_file else Rules.named(game or "classic")
    changes = {}
    for text in rule:
        parts = re.fullmatch(r"([^=:]+)[=:](.+)", text, re.DOTALL)
        if parts is None:
            wrong = phrase("--rule takes KEY=VALUE, such as hand_size=6, not {given}.")
            raise BadInput(wrong.format(given=quoted(text)))
        changes[parts[1].strip()] = parts[2].strip()
    return rules.changed(**changes)
