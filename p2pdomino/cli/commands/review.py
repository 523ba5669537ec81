"""`p2pdomino review`: judge one seat's decisions."""

import contextlib
import json
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from p2pdomino.cli import options
from p2pdomino.cli.language import translator
from p2pdomino.cli.wording import WordedCommand, echo_whole, flag
from p2pdomino.errors import BadInput
from p2pdomino.faces import launch
from p2pdomino.faces.tty import Terminal
from p2pdomino.i18n import joined, phrase

if TYPE_CHECKING:
    from p2pdomino.node.table_state import TableState


@click.command(
    "review",
    cls=WordedCommand,
    about=phrase("Show where a player gave points away, and how lucky they were."),
    more=phrase("Each decision is judged only by what that player could know then."),
)
@click.argument("record", type=options.FILE)
@flag("--seat", type=int, metavar="N", about=phrase("Whose play, counting from 0."), usual=phrase("your own"))
@flag("--seed", type=int, default=0, metavar="N", about=phrase("Judge on other guesses at the hidden tiles."))
@flag("--json", "as_json", is_flag=True, about=phrase("Print every decision as JSON."))
@options.jsonl_option
@options.screen_options
def command(
    record: Path, seat: int | None, seed: int, as_json: bool, jsonl: bool, plain: bool, ascii: bool
) -> None:
    from p2pdomino.client.narration import review as say
    from p2pdomino.client.narration.perspective import Perspective
    from p2pdomino.client.practice.review import review
    from p2pdomino.store.past_match import final_state

    state, terminal = final_state(record), Terminal.found(plain=plain, ascii=ascii)
    seat = _chosen(state, _own_seat(record) if seat is None else seat)
    state = replace(state, seat=seat)
    if not (state.outcomes or as_json):
        raise BadInput(say.NO_ROUND)
    if jsonl:
        from p2pdomino.faces.jsonl.seat import study
        from p2pdomino.faces.jsonl.tutor import Tutor

        study(tutor := Tutor(lambda: state, seed), tutor.review())
        return
    if terminal.typed and sys.stdout.isatty() and not as_json:
        from p2pdomino.client.practice.table import PastTable

        table = PastTable(state, seed)
        launch.in_terminal(lambda app: app.sit(lambda: contextlib.nullcontext(table)), terminal, translator())
        return
    with _progress_bar() as progress:
        found = review(state.outcomes, seat, seed, progress)
    if as_json:
        text = json.dumps(found.as_json())
    else:
        from p2pdomino.client.study import review_page
        from p2pdomino.screens.table.review import whole

        told = whole(review_page(state.players[seat].name, found, Perspective.of(state)))
        text = terminal.spell("\n".join(map(translator().say, told)))
    echo_whole(text)


def _own_seat(record: Path) -> int | None:
    from p2pdomino.store.own_seats import own_seats
    from p2pdomino.store.skim import Skim

    with contextlib.suppress(BadInput):  # An arena's rounds have no keys.
        known = own_seats()
        own = [n for n, seat in Skim(record).seats.items() if seat.key in known]
        return own[0] if len(own) == 1 else None
    return None


def _chosen(state: "TableState", seat: int | None) -> int:
    from p2pdomino.store.home import login_name, saved_name

    if seat is None:
        people = {player.name: at for at, player in enumerate(state.players) if not player.bot}
        return people.get(saved_name() or login_name(), min(people.values(), default=0))
    if seat not in range(len(state.players)):
        seats = joined(f"{at} {player.name}" for at, player in enumerate(state.players))
        raise BadInput(phrase("There is no seat {seat}. The seats are: {seats}.", seat=seat, seats=seats))
    return seat


@contextlib.contextmanager
def _progress_bar() -> Iterator[Callable[[float], None]]:
    from p2pdomino.client.narration.review import WORKING

    if not (sys.stderr and sys.stderr.isatty()):
        yield lambda share: None
        return
    with click.progressbar(length=100, label=translator().say(WORKING), file=sys.stderr) as bar:
        yield lambda share: bar.update(round(100 * share) - bar.pos)
