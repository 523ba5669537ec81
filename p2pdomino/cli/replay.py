"""`p2pdomino replay`: step through a record."""

from pathlib import Path

import click

from p2pdomino.cli import options
from p2pdomino.cli.command import Command
from p2pdomino.cli.language import reader
from p2pdomino.phrases import (
    phrase,
)


@click.command("replay", cls=Command, about=phrase("Step through a record, forward and back."))
@click.argument("record", type=options.FILE)
@options.screen_options
def command(record: Path, plain: bool, ascii: bool) -> None:
    from p2pdomino import ui
    from p2pdomino.store.record_file import read
    from p2pdomino.table.replay import frames_of

    ui.replay(frames_of(read(record).frames), plain=plain, ascii=ascii, reader=reader())
