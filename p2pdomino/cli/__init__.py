"""The command line. This is the one place where errors become sentences and exit codes.

Commands import what they need when they run, so that `--help` loads neither trio nor prompt_toolkit.
"""

import io
import os
import sys
from pathlib import Path

import click

from p2pdomino.cli.commands import (
    arena,
    host,
    join,
    learn,
    matches,
    play,
    replay,
    resume,
    review,
    rules,
    stats,
    tournament,
    verify,
)
from p2pdomino.cli.language import translator
from p2pdomino.cli.options import language_option, screen_options, web_options
from p2pdomino.cli.wording import Flag, Program, explained
from p2pdomino.errors import CheckFailed, DominoError, NotAdmitted, TableLost
from p2pdomino.faces import launch
from p2pdomino.faces.tty import Terminal
from p2pdomino.i18n import phrase, received, sentences
from p2pdomino.i18n.values import cause

_EXIT_CODES = {CheckFailed: 1, NotAdmitted: 3, TableLost: 4}
_BAD_USAGE, _INTERRUPTED = 2, 130


@click.group(
    cls=Program,
    about=phrase(
        "Dominoes on a LAN, with a deal nobody has to trust. With no command, opens the start screen."
    ),
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="p2pdomino", cls=Flag, about=phrase("Show the version and exit."))
@language_option
@web_options
@screen_options
@click.pass_context
def _program(context: click.Context, web: bool, web_port: int | None, plain: bool, ascii: bool) -> None:
    context.ensure_object(dict)["command"] = context.invoked_subcommand
    if context.invoked_subcommand is not None:
        given = {"web": web, "web_port": web_port, "plain": plain, "ascii": ascii}
        context.default_map = {context.invoked_subcommand: given}
    elif web or web_port is not None:
        launch.in_browser(None, web_port, translator())
    else:
        launch.in_terminal(None, Terminal.found(plain=plain, ascii=ascii), translator(), nameless=True)


for _module in (
    play,
    learn,
    host,
    join,
    resume,
    matches,
    stats,
    verify,
    replay,
    review,
    rules,
    arena,
    tournament,
):
    _program.add_command(language_option(_module.command))


def main() -> None:
    if sys.platform == "win32":
        from p2pdomino.cli import windows

        windows.settle_in()
    if sys.stdout is None:
        sys.stdout = Path(os.devnull).open("w")  # noqa: SIM115 (for as long as the program runs)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    run: dict[str, str | None] = {}
    try:
        # On Windows, click would expand a name or a password as if it were a path.
        code = _program.main(prog_name="p2pdomino", standalone_mode=False, windows_expand_args=False, obj=run)
        sys.exit(code or 0)
    except click.UsageError as error:
        click.echo(explained(error), err=True)
        sys.exit(_BAD_USAGE)
    except click.Abort:
        # Ctrl-C at a table is leaving by choice, but an interrupted check has not passed.
        sys.exit(_INTERRUPTED if run.get("command") == "verify" else 0)
    except DominoError as error:
        failed = phrase("The check failed.") if isinstance(error, CheckFailed) else None
        click.echo(translator().say(sentences(failed, error.phrase)), err=True)
        sys.exit(next((code for kind, code in _EXIT_CODES.items() if isinstance(error, kind)), _BAD_USAGE))
    except OSError as error:
        # What is left is the system's doing, such as output that goes to a full disk.
        why = received(str(error), cause(error))
        click.echo(translator().say(phrase("p2pdomino had to stop: {cause}", cause=why)), err=True)
        sys.stdout = None
        sys.exit(_BAD_USAGE)
