"""The command line. This is the one place where errors become sentences and exit codes.

Commands import what they need when they run, so that `--help` loads neither trio nor prompt_toolkit.
"""

import io
import os
import sys
from pathlib import Path

import click

from p2pdomino.cli import arena, host, join, play, replay, resume, rules, verify
from p2pdomino.cli.options import screen_options
from p2pdomino.errors import CheckFailed, DominoError, NotAdmitted, TableLost

_EXIT_CODES = {CheckFailed: 1, NotAdmitted: 3, TableLost: 4}
_BAD_USAGE, _INTERRUPTED = 2, 130


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="p2pdomino")
@screen_options
@click.pass_context
def _program(context: click.Context, plain: bool, ascii: bool) -> None:
    """Dominoes on a LAN, with a deal nobody has to trust. With no command, opens the start screen."""
    if context.invoked_subcommand is None:
        from p2pdomino import ui

        ui.start(plain=plain, ascii=ascii)
    else:
        context.default_map = {context.invoked_subcommand: {"plain": plain, "ascii": ascii}}


for _module in (play, host, join, resume, verify, replay, rules, arena):
    _program.add_command(_module.command)


def main() -> None:
    if sys.stdout is None:
        sys.stdout = Path(os.devnull).open("w")  # noqa: SIM115 (for as long as the program runs)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        sys.exit(_program.main(prog_name="p2pdomino", standalone_mode=False) or 0)
    except click.ClickException as error:
        error.show()
        sys.exit(_BAD_USAGE)
    except click.Abort:
        # Ctrl-C at a table is leaving by choice, but an interrupted check has not passed.
        sys.exit(_INTERRUPTED if "verify" in sys.argv[1:2] else 0)
    except DominoError as error:
        click.echo(f"The check failed. {error}" if isinstance(error, CheckFailed) else error, err=True)
        sys.exit(next((code for kind, code in _EXIT_CODES.items() if isinstance(error, kind)), _BAD_USAGE))
    except OSError as error:
        # What is left is the system's doing, such as output that goes to a full disk.
        click.echo(f"p2pdomino had to stop: {error}", err=True)
        sys.stdout = None
        sys.exit(_BAD_USAGE)
