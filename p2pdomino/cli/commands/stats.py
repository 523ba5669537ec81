"""`p2pdomino stats`: how this user's matches have gone."""

import json
import sys
from collections import Counter
from typing import TYPE_CHECKING

import click

from p2pdomino.cli.language import translator
from p2pdomino.cli.options import screen_options
from p2pdomino.cli.wording import WordedCommand, echo_whole, flag
from p2pdomino.i18n import phrase
from p2pdomino.screens.blocks import Paragraph, Screen

if TYPE_CHECKING:
    from p2pdomino.client.practice.form import Form
    from p2pdomino.store.results import Ending, Results

_WIDTH = 110


@click.command("stats", cls=WordedCommand, about=phrase("Show your results, by game and by opponent."))
@flag("--name", metavar="NAME", about=phrase("Whose results."), usual=phrase("your own"))
@flag("--json", "as_json", is_flag=True, about=phrase("Print them as JSON."))
@screen_options
def command(name: str | None, as_json: bool, plain: bool, ascii: bool) -> None:
    from p2pdomino.client.practice.form import form
    from p2pdomino.faces.tty import Terminal
    from p2pdomino.screens.start.stats import stats, whose
    from p2pdomino.store.results import my_results

    results = my_results(name)
    terminal = Terminal.found(plain=plain, ascii=ascii)
    if results.people and terminal.typed and sys.stdout.isatty() and not as_json:
        results = my_results(
            click.prompt(terminal.spell(translator().say(whose(results))), prompt_suffix=" ")
        )
    if as_json:
        text = json.dumps(_as_json(results, form(results)))
    else:
        screen = stats(results, form(results))
        if results.people:
            screen = Screen(
                screen.title, [Paragraph(phrase("{question} Say so with --name.", question=whose(results)))]
            )
        text = terminal.spell("\n".join(_printed(screen, drawn=not plain)))
    echo_whole(text)


def _printed(screen: Screen, *, drawn: bool) -> list[str]:
    from p2pdomino.faces.terminal.drawing.blocks import rows_of
    from p2pdomino.screens.text import read_out

    say = translator().say
    if not drawn:
        return list(map(say, read_out(screen)))
    return ["".join(text for text, _ in row).rstrip() for row in rows_of(screen.blocks, say, _WIDTH)]


def _as_json(results: "Results", form: "Form") -> dict[str, object]:
    from p2pdomino.store.results import endings

    def tally(count: "Counter[Ending]") -> dict[str, int]:
        return {"matches": count.total(), "won": count["won"], "tied": count["tied"], "lost": count["lost"]}

    return {
        "names": results.names,
        "people": results.people,
        **tally(endings(results.matches)),
        "skipped": results.skipped,
        "games": [{"game": game, **tally(count)} for game, count in results.by_game().items()],
        "opponents": [{**who._asdict(), **tally(count)} for who, count in results.by_opponent().items()],
        "form": [
            {"record": str(mine.match.path), "result": mine.ending, "sound": share and round(share, 3)}
            for mine, share in form
        ],
    }
