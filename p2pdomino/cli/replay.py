"""`p2pdomino replay`: step through a record."""

from pathlib import Path

import click

from p2pdomino.cli import options


@click.command("replay")
@click.argument("record", type=options.FILE)
@options.screen_options
def command(record: Path, plain: bool, ascii: bool) -> None:
    """Step through a record, forward and back."""
    from p2pdomino import ui
    from p2pdomino.store.record_file import read
    from p2pdomino.table.replay import frames_of

    ui.replay(frames_of(read(record).frames), plain=plain, ascii=ascii)
