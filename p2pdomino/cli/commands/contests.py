"""The commands that play bots against each other: `arena` and `tournament`."""

import os
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from p2pdomino.cli import options
from p2pdomino.cli.wording import EnglishCommand
from p2pdomino.errors import BadInput
from p2pdomino.i18n import phrase

if TYPE_CHECKING:
    from p2pdomino.contest.arena import Contest
    from p2pdomino.rules import Rules

_DEALS, _DEALS_IF_UNDECIDED = 100, 10_000
_contest_options = options.together(
    click.argument("game"),
    click.argument("bots", nargs=-1, metavar="BOT BOT..."),
    options.rules,
    click.option("--deals", type=click.IntRange(1), metavar="N", help=f"Deals to play.  [default: {_DEALS}]"),
    click.option("--matches", type=click.IntRange(1), metavar="N", help="Whole matches in place of deals."),
    click.option(
        "--until-decided",
        is_flag=True,
        help=f"Stop once the stronger bot is known. --deals is then {_DEALS_IF_UNDECIDED:,} unless given.",
    ),
    click.option(
        "--seed", default=0, show_default=True, metavar="N", help="The same seed gives the same result."
    ),
    click.option(
        "--jobs",
        type=click.IntRange(1, 1024),
        metavar="N",
        help="Cores to use. With 1, breakpoint() works in a bot.  [default: all]",
    ),
    click.option(
        "--move-seconds",
        type=float,
        default=30,
        show_default=True,
        metavar="N",
        help="Give up on a bot that takes longer over one move.",
    ),
    click.option(
        "--save-worst",
        type=options.FILE,
        metavar="FOLDER",
        help="Save each bot's five worst losses, for replay.",
    ),
    click.option(
        "--json",
        "json_file",
        metavar="FILE",
        help="Also write the report as JSON; with -, print only the JSON.",
    ),
)


@click.command(cls=EnglishCommand, about=phrase("Play bots against each other and report who is stronger."))
@_contest_options
def arena(**given: Any) -> None:
    """Play bots against each other and report who is stronger.

    A BOT is a level such as steady or strong, file.py:function, file.py:Class or "cmd:COMMAND". Each takes
    one seat; in a game with partners, two bots play as two teams. Every deal is played from every side.
    Ctrl-C prints the result so far.
    """
    from p2pdomino.contest.arena import Arena

    _hold(Arena, **given)


@click.command(cls=EnglishCommand, about=phrase("Play bots all against all, and rate them."))
@_contest_options
def tournament(**given: Any) -> None:
    """Play bots all against all, and rate them.

    Each pair meets in an arena with these options, and BOT is as for arena. Ctrl-C prints the result so far.
    """
    from p2pdomino.contest.tournament import Tournament

    _hold(Tournament, **given)


def _hold(
    kind: Callable[..., "Contest[object]"],
    rules: "Rules",
    bots: tuple[str, ...],
    deals: int | None,
    jobs: int | None,
    json_file: str | None,
    **terms: Any,
) -> None:
    from p2pdomino.contest.arena import Conditions

    if len(bots) < 2:
        command = click.get_current_context().info_name
        raise BadInput(f"Name at least two bots, as in: p2pdomino {command} {rules.game} strong steady")
    if deals is not None and terms["matches"] is not None:
        raise BadInput("Give --deals or --matches, not both.")
    if json_file is not None and json_file != "-":
        _check_folder(Path(json_file))
    deals = deals or (_DEALS_IF_UNDECIDED if terms["until_decided"] else _DEALS)
    contest = kind(rules, bots, Conditions(deals, **terms))
    unit = "matches" if contest.matches else "deals"
    try:
        _run(contest, jobs, unit)
    except KeyboardInterrupt:
        click.echo(f"Stopped after {contest.done:,} of {contest.total:,} {unit}.", err=True)
    finally:
        # A bot that fails late in a long run does not take the results so far with it.
        if contest.done:
            _show(contest, json_file)
            if saved := contest.save_worst():
                click.echo(f"Saved {len(saved)} losses. See one with: p2pdomino replay {saved[0]}", err=True)


def _run(contest: "Contest[object]", jobs: int | None, unit: str) -> None:
    from p2pdomino.contest.workers import Workers, cores

    jobs = jobs or cores()
    with ExitStack() as stack:
        workers = stack.enter_context(closing(Workers(jobs))) if jobs > 1 else None
        steps = stack.enter_context(closing(contest.run(workers)))
        bar = click.progressbar(length=contest.total, label=unit.title(), show_pos=True, file=sys.stderr)
        every = max(1, contest.total // 200)
        if shown := sys.stderr.isatty():
            stack.enter_context(bar)
            stack.callback(lambda: bar.update(contest.done - bar.pos))
        for _ in steps:
            if shown and contest.done >= bar.pos + every:
                bar.update(contest.done - bar.pos)


def _check_folder(path: Path) -> None:
    """Before the run, so that a slip does not cost an hour."""
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        raise BadInput(f"The report cannot be written to {path}: that is a folder.")
    if not os.access(path.parent, os.W_OK):
        raise BadInput(f"The report cannot be written to {path}: its folder is missing or read-only.")


def _show(contest: "Contest[object]", json_file: str | None) -> None:
    import msgspec

    report = contest.report()
    fields = msgspec.to_builtins(report) | {"house": contest.rules.house}
    text = msgspec.json.format(msgspec.json.encode(fields)).decode()
    click.echo(text if json_file == "-" else report)
    if json_file is not None and json_file != "-":
        try:
            Path(json_file).write_text(text + "\n", encoding="utf-8")
        except OSError as error:
            raise BadInput(f"The report cannot be written to {json_file}: {error.strerror}.") from error
