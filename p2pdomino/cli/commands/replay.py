"""`p2pdomino replay`: step through a record."""

from pathlib import Path

import click

from p2pdomino.cli import options
from p2pdomino.cli.language import translator
from p2pdomino.cli.wording import WordedCommand, echo_whole, flag
from p2pdomino.i18n import phrase


@click.command("replay", cls=WordedCommand, about=phrase("Step through a record, forward and back."))
@click.argument("record", type=options.FILE)
@options.screen_options
@flag("--jsonl", is_flag=True, about=phrase("Print the match as a watcher's JSON lines."))
def command(record: Path, plain: bool, ascii: bool, jsonl: bool) -> None:
    if jsonl:
        _print_lines(record)
        return
    from p2pdomino.faces import terminal as ui
    from p2pdomino.store.past_match import frames_in

    ui.replay(frames_in(record), plain=plain, ascii=ascii, translator=translator())


def _print_lines(record: Path) -> None:
    from p2pdomino.node.json_events import encoded, line_of
    from p2pdomino.store.past_match import Record

    lines = filter(None, map(line_of, Record.load(record).events))
    echo_whole(b"".join(map(encoded, lines)).decode().rstrip())
