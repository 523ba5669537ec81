"""`p2pdomino arena`: play bots against each other."""

import os
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

import click

from p2pdomino.cli.command import EnglishCommand
from p2pdomino.cli.options import chosen_rules, rule_options
from p2pdomino.errors import BadInput
from p2pdomino.phrases import phrase

if TYPE_CHECKING:
    from p2pdomino.headless.arena_report import Report
    from p2pdomino.rules import Rules


@click.command(
    "arena", cls=EnglishCommand, about=phrase("Play bots against each other and report who is stronger.")
)
@click.argument("game")
@click.argument("bots", nargs=-1, metavar="BOT BOT...")
@rule_options
@click.option(
    "--deals", type=click.IntRange(1), default=100, show_default=True, metavar="N", help="Deals to play."
)
@click.option(
    "--seed", type=int, default=0, show_default=True, metavar="N", help="The same seed gives the same result."
)
@click.option(
    "--jobs",
    type=click.IntRange(1, 1024),
    metavar="N",
    help="Processes to use.  [default: one for each core]",
)
@click.option(
    "--move-seconds",
    type=float,
    default=30,
    show_default=True,
    metavar="N",
    help="Give up on a bot that takes longer over one move.",
)
@click.option(
    "--json", "json_file", metavar="FILE", help="Also write the report as JSON; with -, print only the JSON."
)
def command(
    game: str,
    bots: tuple[str, ...],
    rule: tuple[str, ...],
    rules_file: Path | None,
    deals: int,
    seed: int,
    jobs: int | None,
    move_seconds: float,
    json_file: str | None,
) -> None:
    """Play bots against each other and report who is stronger.

    A BOT is random, easy, steady, strong or file.py:function. Each takes one seat; in a game with partners,
    two bots play as two teams. Every deal is played from every side. Ctrl-C prints the result so far.
    """
    from p2pdomino.headless.arena import arena
    from p2pdomino.headless.arena_workers import cores, workers

    rules = chosen_rules(game, rule, rules_file)
    if len(bots) < 2:
        raise BadInput(f"Name at least two bots, as in: p2pdomino arena {rules.game} strong steady")
    if json_file is not None and json_file != "-":
        _check_folder(Path(json_file))

    report: Report | None = None
    bar = click.progressbar(length=deals, label="Deals", show_pos=True, file=sys.stderr)

    def keep(latest: "Report") -> None:
        nonlocal report
        report = latest
        if sys.stderr.isatty():
            bar.update(latest.deals - bar.pos)

    try:
        with ExitStack() as stack:
            pool = stack.enter_context(workers(jobs or cores()))
            if sys.stderr.isatty():
                stack.enter_context(bar)
            arena(
                rules, bots, deals=deals, seed=seed, executor=pool, move_seconds=move_seconds, progress=keep
            )
    except KeyboardInterrupt:
        click.echo(f"Stopped after {report.deals if report else 0:,} of {deals:,} deals.", err=True)
    finally:
        # A bot that fails late in a long run does not take the results so far with it.
        if report is not None:
            _show(report, rules, json_file)


def _check_folder(path: Path) -> None:
    """Before the run, so that a slip does not cost an hour."""
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        raise BadInput(f"The report cannot be written to {path}: that is a folder.")
    if not os.access(path.parent, os.W_OK):
        raise BadInput(f"The report cannot be written to {path}: its folder is missing or read-only.")


def _show(report: "Report", rules: "Rules", json_file: str | None) -> None:
    import msgspec

    fields = msgspec.to_builtins(report) | {"house": rules.house}
    text = msgspec.json.format(msgspec.json.encode(fields)).decode()
    click.echo(text if json_file == "-" else report)
    if json_file is not None and json_file != "-":
        try:
            Path(json_file).write_text(text + "\n", encoding="utf-8")
        except OSError as error:
            raise BadInput(f"The report cannot be written to {json_file}: {error.strerror}.") from error
