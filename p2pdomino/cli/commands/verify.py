"""`p2pdomino verify`: audit a record, with the same code that audits a round at the table."""

from pathlib import Path

import click

from p2pdomino.cli import options
from p2pdomino.cli.language import translator
from p2pdomino.cli.wording import WordedCommand, echo_whole
from p2pdomino.i18n import phrase


@click.command("verify", cls=WordedCommand, about=phrase("Check every deal, move and score in a record."))
@click.argument("record", type=options.FILE)
def command(record: Path) -> None:
    from p2pdomino.cli.audit_report import audit_report

    echo_whole("\n".join(map(translator().say, audit_report(record))))
