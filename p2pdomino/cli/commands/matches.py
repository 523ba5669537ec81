"""`p2pdomino matches`: the matches that this user has played."""

import json

import click

from p2pdomino.cli.language import translator
from p2pdomino.cli.wording import WordedCommand, echo_whole, flag
from p2pdomino.i18n import joined, phrase


@click.command(
    "matches",
    cls=WordedCommand,
    about=phrase("List your matches, newest first."),
    more=phrase("Give a record to `resume` if its match is unfinished, or to `replay`."),
)
@flag("--json", "as_json", is_flag=True, about=phrase("Print them as JSON."))
def command(as_json: bool) -> None:
    from p2pdomino.screens.start.matches import NONE_YET, facts, title
    from p2pdomino.store.files import shown
    from p2pdomino.store.matches import my_matches

    found = my_matches()
    if as_json:
        text = json.dumps(
            [
                {
                    "record": str(match.path),
                    "game": match.game,
                    "names": match.names,
                    "totals": match.totals,
                    "finished": match.finished,
                    "early": match.early,
                    "resumable": match.resumable,
                    "damaged": match.damage is not None,
                }
                for match in found
            ]
        )
    else:
        say, lines = translator().say, []
        for match in found:
            lines += [say(joined((title(match), *facts(match)), " - ")), f"  {shown(match.path)}"]
        text = "\n".join(lines) or say(NONE_YET)
    echo_whole(text)
