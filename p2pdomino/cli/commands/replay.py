"""`p2pdomino replay`: step through a record."""

import sys
from pathlib import Path

import click

from p2pdomino.cli import options
from p2pdomino.cli.language import translator
from p2pdomino.cli.wording import WordedCommand, echo_whole, flag
from p2pdomino.faces import launch
from p2pdomino.faces.tty import Terminal
from p2pdomino.i18n import phrase


@click.command("replay", cls=WordedCommand, about=phrase("Step through a record, forward and back."))
@click.argument("record", type=options.FILE)
@options.screen_options
@flag("--jsonl", is_flag=True, about=phrase("Print the match as a watcher's JSON lines."))
def command(record: Path, plain: bool, ascii: bool, jsonl: bool) -> None:
    if jsonl:
        _print_lines(record)
        return
    from p2pdomino.store.past_match import snapshots_in

    snapshots, terminal = snapshots_in(record), Terminal.found(plain=plain, ascii=ascii)
    if terminal.typed and sys.stdout.isatty():
        launch.in_terminal(lambda app: app.replay(snapshots), terminal, translator())
    else:
        from p2pdomino.client.replay import Replay
        from p2pdomino.faces.plain.replay import tell_match

        tell_match(terminal, translator(), Replay(snapshots, spoken=True))


def _print_lines(record: Path) -> None:
    from p2pdomino.node.json_events import encoded, line_of
    from p2pdomino.store.past_match import Record

    lines = filter(None, map(line_of, Record.load(record).events))
    echo_whole(b"".join(map(encoded, lines)).decode().rstrip())
